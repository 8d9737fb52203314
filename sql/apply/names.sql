-- The name that the rules give each of their codes.
SELECT unnest(antecedent) AS item, unnest(antecedent_names) AS name FROM :rules AS rules
UNION
SELECT unnest(consequent) AS item, unnest(consequent_names) AS name FROM :rules AS rules
