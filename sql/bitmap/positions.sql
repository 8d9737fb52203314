-- Sparse start: number the baskets of each item from 0.
SELECT item, basket, CAST(row_number() OVER (PARTITION BY item) - 1 AS INTEGER) AS position
FROM :transactions AS t
WHERE item IN (SELECT item FROM :sieve AS sieve)
