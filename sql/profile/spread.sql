-- The smallest, the median, the 90th and 99th percentile and the largest size.
SELECT
  sum(baskets) AS baskets,
  sum(repeats) AS repeats,
  CAST(sum(size * baskets) AS DOUBLE) / CAST(sum(baskets) AS DOUBLE) AS mean,
  min(size) AS smallest,
  min(CASE WHEN 2 * so_far >= total THEN size END) AS median,
  min(CASE WHEN 10 * so_far >= 9 * total THEN size END) AS p90,
  min(CASE WHEN 100 * so_far >= 99 * total THEN size END) AS p99,
  max(size) AS largest
FROM (
  SELECT *, sum(baskets) OVER (ORDER BY size) AS so_far, sum(baskets) OVER () AS total
  FROM :sizes AS sizes
) AS running
