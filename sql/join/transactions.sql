-- The transactions in integers, each item once in a basket.
SELECT DISTINCT basket, item FROM :transactions AS t
