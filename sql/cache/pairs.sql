-- The pairs that may be frequent: those in the cache, and those that are rising.
SELECT
  CAST(row_number() OVER () AS INTEGER) AS id,
  a.parent AS segment, pairs.parent, pairs.last, max(pairs.stored) AS stored, max(pairs.count) AS count
FROM (
  SELECT a.id AS parent, b.id AS last, cache.id AS stored, cache.count
  FROM :cache AS cache
  JOIN :singles AS a ON a.stored = cache.subset
  JOIN :singles AS b ON b.stored = cache.dropped
  WHERE cache.size = 2 AND a.id < b.id
  UNION ALL
  SELECT parent, last, NULL, NULL FROM :rising AS rising
) AS pairs
JOIN :level AS a ON a.id = pairs.parent
JOIN :level AS b ON b.id = pairs.last
[[WHERE NOT EXISTS (SELECT 1 FROM :related AS r WHERE r.parent = a.id AND r.last = b.id)]]
GROUP BY a.parent, pairs.parent, pairs.last
