-- Each basket as the set of its items that some rule mentions.
SELECT :key, array_agg(DISTINCT items.id) AS items
FROM :lines AS lines
JOIN :items AS items
  ON items.source_item = lines.item
  [[AND items.segment = :segment]]
GROUP BY :key
