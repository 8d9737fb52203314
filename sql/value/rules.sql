-- Each rule with its value, and the part of it that each side brings in. A line
-- that is under both sides counts for the antecedent.
SELECT rules.*, sides.value, sides.antecedent_value, sides.consequent_value
FROM :rules AS rules
JOIN (
  SELECT
    itemset,
    antecedent_id,
    sum(value) AS value,
    sum(CASE WHEN in_antecedent THEN value ELSE 0 END) AS antecedent_value,
    sum(CASE WHEN in_antecedent THEN 0 ELSE value END) AS consequent_value
  FROM (
    SELECT
      split.itemset,
      split.antecedent_id,
      max(split.value) AS value,
      count(antecedent.id) > 0 AS in_antecedent
    FROM (
      SELECT rules.itemset, rules.antecedent_id, shares.item, shares.origin, shares.value
      FROM :rules AS rules
      JOIN :shares AS shares ON shares.id = rules.itemset
    ) AS split
    LEFT JOIN :members AS antecedent
      ON antecedent.id = split.antecedent_id AND antecedent.item = split.item
    GROUP BY split.itemset, split.antecedent_id, split.origin
  ) AS once
  GROUP BY itemset, antecedent_id
) AS sides ON sides.itemset = rules.itemset AND sides.antecedent_id = rules.antecedent_id
