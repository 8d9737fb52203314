-- Rules with one consequent item: an itemset, split into a subset and the item dropped.
SELECT
  itemsets.id AS itemset,
  subsets.subset AS antecedent_id,
  subsets.dropped AS consequent_id,
  subsets.dropped AS last,
  itemsets.segment,
  itemsets.size - 1 AS antecedent_size,
  itemsets.count,
  subsets.count AS antecedent_count
FROM :subsets AS subsets
JOIN :itemsets AS itemsets ON itemsets.id = subsets.id
WHERE itemsets.size > 1
  AND itemsets.count * :denominator >= subsets.count * :numerator
