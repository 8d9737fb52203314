-- Number the baskets of each item, on each side.
SELECT basket, side, item, row_number() OVER (PARTITION BY item, side) - 1 AS position
FROM (
  SELECT DISTINCT basket, side, item
  FROM (SELECT basket, side, unnest(items) AS item FROM :baskets AS baskets) AS lines
) AS once
