-- Maximal: no superset is frequent.
SELECT *
FROM :itemsets AS itemsets
WHERE NOT EXISTS (
  SELECT 1
  FROM :subsets AS subsets
  JOIN :itemsets AS superset ON superset.id = subsets.id
  WHERE subsets.subset = itemsets.id
)
