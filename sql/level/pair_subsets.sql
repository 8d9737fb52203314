-- The subsets of a pair are its two items.
SELECT pair.id, pair.last AS dropped, single.id AS subset, single.count
FROM :pairs AS pair
JOIN :level AS single ON single.id = pair.parent
UNION ALL
SELECT pair.id, pair.parent, single.id, single.count
FROM :pairs AS pair
JOIN :level AS single ON single.id = pair.last
