-- No rule is more general than one with a single antecedent item.
SELECT itemset, antecedent_id, CAST(0 AS DOUBLE) AS general_confidence
FROM :rules AS rules
WHERE antecedent_size = 1
