-- Move one more item from the antecedent to the consequent. Confidence can only
-- fall, so only rules that passed are grown.
SELECT
  moved.itemset,
  moved.antecedent_id,
  consequent.id AS consequent_id,
  moved.last,
  moved.segment,
  moved.antecedent_size,
  moved.count,
  moved.antecedent_count
FROM (
  SELECT
    rules.itemset,
    subsets.subset AS antecedent_id,
    rules.consequent_id AS parent,
    subsets.dropped AS last,
    rules.segment,
    rules.antecedent_size - 1 AS antecedent_size,
    rules.count,
    subsets.count AS antecedent_count
  FROM :rules AS rules
  JOIN :subsets AS subsets ON subsets.id = rules.antecedent_id
  WHERE rules.antecedent_size > 1
    AND subsets.dropped > rules.last
    AND rules.count * :denominator >= subsets.count * :numerator
) AS moved
JOIN :level AS consequent ON consequent.parent = moved.parent AND consequent.last = moved.last
