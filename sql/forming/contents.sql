-- Each basket as the set of its items that are in some result.
SELECT :key, list(DISTINCT items.id) AS items
FROM :lines AS lines
JOIN :items AS items
  ON items.item = lines.item
  [[AND items.segment = :segment]]
WHERE items.id IN (SELECT item FROM :members AS members)
GROUP BY :key
