-- The highest confidence of any rule.
SELECT max(CAST(itemsets.count AS DOUBLE) / subsets.count)
FROM :subsets AS subsets
JOIN :itemsets AS itemsets ON itemsets.id = subsets.id
WHERE itemsets.size > 1
