-- The baskets of two items or more, each with one hidden. A hash picks it, so
-- that it is the same one on every run and engine.
SELECT :basket, item, pick = 1 AS hidden
FROM (
  SELECT
    *,
    row_number() OVER (PARTITION BY :basket ORDER BY md5(:line), item) AS pick,
    count(*) OVER (PARTITION BY :basket) AS size
  FROM (
    SELECT DISTINCT :basket, item
    FROM :lines AS lines
    WHERE item IS NOT NULL
      [[AND NOT (:is_excluded)]]
  ) AS once
) AS picked
WHERE size > 1
