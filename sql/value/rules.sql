-- Each rule with its value, and the part of it that each side brings in.
SELECT rules.*, sides.value, sides.antecedent_value, sides.consequent_value
FROM :rules AS rules
JOIN (
  SELECT
    split.itemset,
    split.antecedent_id,
    sum(split.value) AS value,
    sum(CASE WHEN antecedent.id IS NOT NULL THEN split.value END) AS antecedent_value,
    sum(CASE WHEN antecedent.id IS NULL THEN split.value END) AS consequent_value
  FROM (
    SELECT rules.itemset, rules.antecedent_id, shares.item, shares.value
    FROM :rules AS rules
    JOIN :shares AS shares ON shares.id = rules.itemset
  ) AS split
  LEFT JOIN :members AS antecedent
    ON antecedent.id = split.antecedent_id AND antecedent.item = split.item
  GROUP BY split.itemset, split.antecedent_id
) AS sides ON sides.itemset = rules.itemset AND sides.antecedent_id = rules.antecedent_id
