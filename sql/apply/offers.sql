-- Each item that a rule offers, numbered from the best offer to the worst. Of
-- the offers of one item by one antecedent, only the best can ever be chosen.
SELECT *, row_number() OVER (PARTITION BY node ORDER BY offer) AS place
FROM (
  SELECT *, row_number() OVER (PARTITION BY node, item_id ORDER BY offer) AS repeated
  FROM (
    SELECT
      CAST(row_number() OVER (ORDER BY :order) AS INTEGER) AS offer,
      ends.node,
      items.id AS item_id,
      items.item,
      items.code AS item_code,
      names.items AS antecedent,
      [[:labelled names.codes AS antecedent_codes,]]
      rules.confidence,
      rules.lift,
      rules.merit
    FROM :rules AS rules
    JOIN :ends AS ends ON ends.id = 3 * rules.rule
    JOIN :names AS names ON names.id = 3 * rules.rule
    JOIN :members AS members ON members.id = 3 * rules.rule + 1
    JOIN :items AS items ON items.id = members.item
    [[WHERE NOT (:is_excluded)]]
  ) AS numbered
) AS offers
WHERE repeated = 1
