-- A rule is redundant when a more general one is at least as confident.
SELECT rules.*, best.general_confidence
FROM :rules AS rules
JOIN :best AS best ON best.itemset = rules.itemset AND best.antecedent_id = rules.antecedent_id
[[:drop_redundant WHERE CAST(rules.count AS DOUBLE) / rules.antecedent_count > best.general_confidence]]
