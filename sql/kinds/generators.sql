-- Generators: every subset, the empty one too, is in more baskets.
SELECT *
FROM :itemsets AS itemsets
WHERE NOT EXISTS (
  SELECT 1 FROM :subsets AS subsets WHERE subsets.id = itemsets.id AND subsets.count = itemsets.count
)
