-- The name that the rules give each of their codes.
SELECT inline(arrays_zip(antecedent, antecedent_names)) AS (item, name) FROM :rules AS rules
UNION
SELECT inline(arrays_zip(consequent, consequent_names)) AS (item, name) FROM :rules AS rules
