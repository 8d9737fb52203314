-- The best confidence among all rules with the same consequent and a smaller antecedent.
SELECT
  links.itemset,
  links.antecedent_id,
  max(greatest(links.confidence, coalesce(below.general_confidence, 0))) AS general_confidence
FROM :links AS links
LEFT JOIN :below AS below
  ON below.itemset = links.general_itemset AND below.antecedent_id = links.general_antecedent
GROUP BY links.itemset, links.antecedent_id
