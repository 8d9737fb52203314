-- Generators: every subset, the empty one too, is in more baskets.
SELECT * FROM :itemsets AS itemsets WHERE generator
