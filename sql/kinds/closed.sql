-- Closed: no superset is in as many baskets.
SELECT *
FROM :itemsets AS itemsets
WHERE NOT EXISTS (
  SELECT 1
  FROM :subsets AS subsets
  JOIN :itemsets AS superset ON superset.id = subsets.id AND superset.count = subsets.count
  WHERE subsets.subset = itemsets.id
)
