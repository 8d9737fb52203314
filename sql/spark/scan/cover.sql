-- A row for each basket that holds a set, with the items that come after the set's
-- last. The sets go to every task, so the baskets stay where they are.
SELECT /*+ BROADCAST(sets) */ sets.id, slice(rest, place + 2, size(rest)) AS rest
FROM (SELECT id, rest, posexplode(rest) AS (place, item) FROM :covers AS covers) AS parents
JOIN :sets AS sets ON sets.parent = parents.id AND sets.last = parents.item
