-- The rows of a cache: each segment with its baskets, and each set once for every item that it
-- can drop. So a set is found from any of its subsets, however the items are numbered next time.
SELECT
  CAST(sets.size AS INTEGER) AS size, sets.id, sets.subset, sets.dropped, CAST(sets.count AS BIGINT) AS count,
  CAST(segments.min_count AS BIGINT) AS min_count, [[:by, ]]items.item
FROM (
  SELECT itemsets.size, itemsets.id, subsets.subset, subsets.dropped, itemsets.count
  FROM :itemsets AS itemsets
  JOIN :subsets AS subsets ON subsets.id = itemsets.id
  UNION ALL
  SELECT 0, id, NULL, NULL, baskets FROM :segments AS segments
) AS sets
LEFT JOIN :segments AS segments ON segments.id = sets.id
LEFT JOIN :items AS items ON items.id = sets.id
