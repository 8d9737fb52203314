-- For each minimum count, the items, pairs and itemsets that were found to reach it.
SELECT
  rungs.min_count,
  sum(CASE WHEN found.count >= rungs.min_count AND size = 1 THEN sets ELSE 0 END) AS items,
  sum(CASE WHEN found.count >= rungs.min_count AND size = 2 THEN sets ELSE 0 END) AS pairs,
  sum(CASE WHEN found.count >= rungs.min_count THEN sets ELSE 0 END) AS itemsets
FROM (SELECT unnest([:min_counts]) AS min_count) AS rungs
CROSS JOIN (SELECT size, count, count(*) AS sets FROM :levels AS levels GROUP BY size, count) AS found
GROUP BY rungs.min_count
