-- The baskets of each segment: those in the cache, and the change.
SELECT
  [[:by,]]
  CAST(row_number() OVER (ORDER BY sum(baskets) DESC) AS INTEGER) AS id,
  CAST(coalesce(sum(baskets), 0) AS BIGINT) AS baskets
FROM (
  SELECT [[:by, ]]count AS baskets FROM :cache AS cache WHERE size = 0
  UNION ALL
  SELECT [[:by, ]]side FROM (SELECT DISTINCT side, :key FROM :sides AS sides) AS changed
) AS parts
[[GROUP BY :by HAVING sum(baskets) > 0]]
