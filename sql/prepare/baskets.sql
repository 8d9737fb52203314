-- Each basket as an array of item ids. Only a long one is worth ridding of repeats.
SELECT CASE WHEN len(items) > :short THEN list_distinct(items) ELSE items END AS items
FROM (
  SELECT list(items.id) AS items
  FROM :lines AS lines JOIN :items AS items ON items.item = lines.item
    [[AND items.segment = :segment]]
  GROUP BY :basket
  [[ORDER BY :segment]]
) AS baskets
