-- How many rules there are, and the fewest and most items in one.
SELECT
  count(*) AS rules,
  min(least(coalesce(array_length(antecedent), 0), coalesce(array_length(consequent), 0))) AS shortest_side,
  max(array_length(antecedent) + array_length(consequent)) AS longest_rule
FROM :rules AS rules
