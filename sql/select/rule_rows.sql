-- The rules with their measures. Of n baskets, a hold the antecedent, c the
-- consequent, and ac both.
SELECT
  [[:by,]]
  antecedents.items AS antecedent,
  consequents.items AS consequent,
  count,
  antecedent_count,
  consequent_count,
  :measures
FROM (
  SELECT
    *,
    CAST(baskets AS DOUBLE) AS n,
    CAST(antecedent_count AS DOUBLE) AS a,
    CAST(consequent_count AS DOUBLE) AS c,
    CAST(count AS DOUBLE) AS ac
  FROM :rules AS rules
) AS rules
JOIN :names AS antecedents ON antecedents.id = rules.antecedent_id
JOIN :names AS consequents ON consequents.id = rules.consequent_id
[[JOIN :segments AS segments ON segments.id = rules.segment]]
