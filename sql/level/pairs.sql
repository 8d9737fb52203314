-- L2. C2 is every pair from L1, with nothing to prune, so it is counted without being stored.
SELECT
  CAST((SELECT max(id) FROM :numbered AS n) + row_number() OVER () AS INTEGER) AS id,
  [[:segmented a.segment,]]
  [[:generators counts.count < least(a.count, b.count) AS generator,]]
  a.id AS parent, b.id AS sibling, b.id AS last, counts.count, a.count AS parent_count
FROM :counts AS counts
JOIN :level AS a ON a.id = counts.parent
JOIN :level AS b ON b.id = counts.last
[[:segmented JOIN :segments AS segments ON segments.id = a.segment]]
WHERE counts.count >= :min_count
  [[AND NOT EXISTS (SELECT 1 FROM :related AS r WHERE r.parent = a.id AND r.last = b.id)]]
