-- The shape of the data, from which the driver estimates the cost of each start.
SELECT
  count(*) AS baskets,
  coalesce(max(size), 0) AS longest,
  CAST(coalesce(sum(size), 0) AS BIGINT) AS lines,
  CAST(coalesce(sum(size * (size - 1) // 2), 0) AS BIGINT) AS pairs,
  (SELECT max(id) FROM :level AS level) AS last_id,
  (SELECT max(baskets) FROM :segments AS s) AS largest_segment,
  (SELECT max(min_count) FROM :segments AS s) AS highest_min_count
FROM (SELECT CAST(len(items) AS BIGINT) AS size FROM :baskets AS baskets) AS sizes
