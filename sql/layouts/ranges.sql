-- The item for each value: column=value or, for numbers, column=low..high. Numbers are cut into
-- ranges of about equal counts, each going where the middle of its rows falls, so none is split.
SELECT
  place,
  cell,
  name || '=' || CASE
    WHEN amount IS NULL THEN cell
    WHEN min(amount) OVER bin = max(amount) OVER bin THEN first_value(cell) OVER bin
    ELSE first_value(cell) OVER bin || '..' || last_value(cell) OVER bin
  END AS item
FROM (
  SELECT
    *,
    CASE
      WHEN max(position) OVER (PARTITION BY place) <= :bins THEN position
      ELSE floor(middle * :bins / total)
    END AS bin_number
  FROM (
    SELECT
      *,
      dense_rank() OVER (PARTITION BY place ORDER BY amount) AS position,
      sum(n) OVER (PARTITION BY place ORDER BY amount)
        - CAST(sum(n) OVER (PARTITION BY place, amount) AS DOUBLE) / 2 AS middle,
      sum(n) OVER (PARTITION BY place) AS total
    FROM :values AS counted
  ) AS ranked
) AS binned
WINDOW bin AS (
  PARTITION BY place, bin_number
  ORDER BY amount, cell
  ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
)
