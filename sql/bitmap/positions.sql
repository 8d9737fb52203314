-- Sparse start: number the baskets of each item. A repeat gets the same number.
SELECT
  item,
  basket,
  CAST(dense_rank() OVER (PARTITION BY item ORDER BY basket) - 1 AS INTEGER) AS position
FROM :transactions AS t
