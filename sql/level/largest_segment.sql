-- The segment that has the most sets of this level.
SELECT :by, min_count
FROM :segments AS segments
JOIN (SELECT segment, count(*) AS sets FROM :level AS level GROUP BY segment) AS sizes
  ON sizes.segment = segments.id
ORDER BY sets DESC
LIMIT 1
