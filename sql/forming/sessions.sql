-- A customer's lines are one basket until a longer pause. It is named by the
-- customer and its first time. Lines at the same time are always together.
SELECT
  customer AS tid_1,
  max(CASE WHEN previous IS NULL OR time > previous + :gap THEN time END)
    OVER (PARTITION BY :owner ORDER BY time) AS tid_2,
  :columns
FROM (
  SELECT :columns, lag(time) OVER (PARTITION BY :owner ORDER BY time) AS previous
  FROM :lines AS lines
  WHERE customer IS NOT NULL AND time IS NOT NULL
) AS spaced
