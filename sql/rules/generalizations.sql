-- Each rule beside the rules that have one antecedent item less.
SELECT
  rules.itemset,
  rules.antecedent_id,
  whole.subset AS general_itemset,
  part.subset AS general_antecedent,
  CAST(whole.count AS DOUBLE) / part.count AS confidence
FROM :rules AS rules
JOIN :parts AS part ON part.id = rules.antecedent_id
JOIN :wholes AS whole ON whole.id = rules.itemset AND whole.dropped = part.dropped
