-- Spell out each itemset as a sorted array of its items.
SELECT
  members.id,
  [[:labelled array_agg(dictionary.code ORDER BY dictionary.item) AS codes,]]
  array_agg(dictionary.item ORDER BY dictionary.item) AS items
FROM :members AS members
JOIN :dictionary AS dictionary ON dictionary.id = members.item
[[WHERE members.id IN (SELECT id FROM :sets AS sets)]]
GROUP BY members.id
