-- Spell out each itemset as a sorted array of its items.
SELECT
  members.id,
  list_sort(list(dictionary.item)) AS items,
  [[:labelled list(dictionary.code ORDER BY dictionary.item) AS codes,]]
  min(dictionary.count) AS rarest_count,
  max(dictionary.count) AS commonest_count
FROM :members AS members
JOIN :dictionary AS dictionary ON dictionary.id = members.item
[[WHERE members.id IN (SELECT id FROM :sets AS sets)]]
GROUP BY members.id
