-- The sets that are a side of some rule.
SELECT antecedent_id AS id FROM :rules AS rules
UNION ALL
SELECT consequent_id FROM :rules AS rules
