-- Each basket as a set of item ids.
SELECT array_agg(DISTINCT items.id) AS items
FROM :lines AS lines
JOIN :items AS items
  ON items.item = lines.item
  AND items.segment = :segment
GROUP BY :basket
ORDER BY :segment
