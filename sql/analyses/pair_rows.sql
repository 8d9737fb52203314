-- Pairs of items with their figures. Of n baskets, a hold the item, c the other,
-- and ac both.
SELECT
  [[:by,]]
  items.code AS item,
  others.code AS :other,
  [[:labelled items.item AS item_name, others.item AS :other_name,]]
  pairs.count,
  :figures
FROM (
  SELECT
    *,
    CAST(baskets AS DOUBLE) AS n,
    CAST(antecedent_count AS DOUBLE) AS a,
    CAST(consequent_count AS DOUBLE) AS c,
    CAST(count AS DOUBLE) AS ac
  FROM :pairs AS pairs
) AS pairs
JOIN :dictionary AS items ON items.id = pairs.antecedent_id
JOIN :dictionary AS others ON others.id = pairs.consequent_id
[[JOIN :segments AS segments ON segments.id = pairs.segment]]
