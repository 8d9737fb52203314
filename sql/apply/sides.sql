-- The items of each side of each rule. Rule r has the sets 3r (its antecedent),
-- 3r + 1 (its consequent) and 3r + 2 (both together).
SELECT id, rule, segment, :item AS item
FROM (
  SELECT 3 * rule AS id, rule, segment, unnest(antecedent) AS item FROM :rules AS rules
  UNION ALL
  SELECT 3 * rule + 1 AS id, rule, segment, unnest(consequent) AS item FROM :rules AS rules
) AS sides
