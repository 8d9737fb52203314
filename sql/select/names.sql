-- Spell out each itemset as a sorted array of its items.
SELECT
  members.id,
  [[:labelled list(dictionary.code ORDER BY dictionary.item) AS codes,]]
  list_sort(list(dictionary.item)) AS items
FROM :members AS members
JOIN :dictionary AS dictionary ON dictionary.id = members.item
[[WHERE members.id IN (SELECT id FROM :sets AS sets)]]
GROUP BY members.id
