-- Each basket as a sorted array of item ids, so that its pairs can be read off in order.
SELECT array_agg(DISTINCT items.id ORDER BY items.id) AS items
FROM :lines AS lines
JOIN :items AS items
  ON items.item = lines.item
  [[AND items.segment = :segment]]
GROUP BY :basket
[[ORDER BY :segment]]
