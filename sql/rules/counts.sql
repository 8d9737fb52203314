-- The rules that meet the constraints, with the four counts behind every measure.
SELECT
  rules.itemset,
  rules.antecedent_id,
  rules.consequent_id,
  rules.segment,
  rules.antecedent_size,
  rules.count,
  rules.antecedent_count,
  consequent.count AS consequent_count,
  consequent.baskets
FROM :rules AS rules
JOIN :itemsets AS consequent ON consequent.id = rules.consequent_id
  [[AND rules.antecedent_size <= :max_antecedent]]
  [[AND rules.antecedent_id IN (SELECT id FROM :antecedents AS wanted)]]
  [[AND rules.consequent_id IN (SELECT id FROM :consequents AS wanted)]]
