-- The rules that pass every threshold, compared in whole numbers.
SELECT *
FROM :rules AS rules
WHERE count * :denominator >= antecedent_count * :numerator
  [[AND itemset IN (SELECT id FROM :of_kind AS of_kind)]]
  [[AND CAST(count * baskets AS DECIMAL(38, 0)) * :lift_denominator >= CAST(antecedent_count * consequent_count AS DECIMAL(38, 0)) * :lift_numerator]]
