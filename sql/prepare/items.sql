-- Number the items that may be frequent, rarest first. Repeats are still
-- counted here, so no frequent item is missed.
SELECT
  CAST((SELECT max(id) FROM :segments AS s)
    + row_number() OVER (ORDER BY segment, count, item) AS INTEGER) AS id,
  segment,
  item,
  count AS lines
FROM :counts AS counts
JOIN :segments AS segments ON segments.id = counts.segment
WHERE counts.count >= segments.min_count
