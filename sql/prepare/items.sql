-- Number the items that may be frequent: rarest first, which makes the fewest candidates.
SELECT
  CAST((SELECT max(id) FROM :segments AS s)
    + row_number() OVER (ORDER BY segment, [[:rarest_first count, ]]item) AS INTEGER) AS id,
  segment, item, count AS lines
FROM :counts AS counts
JOIN :segments AS segments ON segments.id = counts.segment AND counts.count >= segments.min_count
