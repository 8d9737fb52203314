-- An upper bound on each item's count.
SELECT segment, item, CAST(coalesce(max(count), max(unseen)) + sum(added) AS BIGINT) AS count
FROM (
  SELECT margins.id AS segment, cache.item, cache.count, 0 AS added
  FROM :cache AS cache
  JOIN :margins AS margins ON margins.stored = cache.subset
  WHERE cache.size = 1
  UNION ALL
  SELECT :segment, item, NULL, 1 FROM :sides AS lines WHERE side = 1 AND item IS NOT NULL
) AS counts
JOIN :margins AS margins ON margins.id = counts.segment
GROUP BY segment, item
