-- Sparse start: number the baskets of each item. Any order will do, so nothing is sorted.
SELECT
  item,
  unnest(baskets) AS basket,
  CAST(generate_subscripts(baskets, 1) - 1 AS INTEGER) AS position
FROM (
  SELECT item, array_agg(basket) AS baskets
  FROM :transactions AS t
  WHERE item IN (SELECT item FROM :sieve AS sieve)
  GROUP BY item
) AS lists
