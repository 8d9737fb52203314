-- A set that the cache does not hold was in at most `unseen` of its segment's baskets.
SELECT
  lines.id, lines.baskets, lines.min_count,
  cache.id AS stored, cache.count AS stored_baskets, coalesce(cache.min_count - 1, 0) AS unseen
FROM :segments AS lines
LEFT JOIN :cache AS cache ON cache.size = 0[[ AND :same_segment]]
