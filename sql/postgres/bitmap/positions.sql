-- Sparse start: number the baskets of each item. Any order will do, so nothing is sorted.
SELECT item, unnest(baskets) AS basket, generate_series(0, cardinality(baskets) - 1) AS position
FROM (SELECT item, array_agg(basket) AS baskets FROM :transactions AS t GROUP BY item) AS lists
