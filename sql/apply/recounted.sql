-- The rules with their counts in these baskets.
WITH counts AS (
  SELECT ends.id, coalesce(reached.count, 0) AS count
  FROM :ends AS ends
  LEFT JOIN :counts AS reached ON reached.id = ends.node
)
SELECT
  :kept,
  antecedents.id AS antecedent_id,
  consequents.id AS consequent_id,
  wholes.count,
  antecedents.count AS antecedent_count,
  consequents.count AS consequent_count,
  rules.baskets
FROM :rules AS rules
JOIN counts AS antecedents ON antecedents.id = 3 * rules.rule
JOIN counts AS consequents ON consequents.id = 3 * rules.rule + 1
JOIN counts AS wholes ON wholes.id = 3 * rules.rule + 2
