-- Number the baskets of each item, on each side.
SELECT item, side, unnest(baskets) AS basket, generate_subscripts(baskets, 1) - 1 AS position
FROM (
  SELECT item, side, array_agg(basket) AS baskets
  FROM (SELECT basket, side, unnest(items) AS item FROM :baskets AS baskets) AS lines
  GROUP BY item, side
) AS lists
