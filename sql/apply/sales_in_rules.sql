-- What the rules know of an item's sales: it is in as many baskets as any side that holds it.
SELECT
  items.segment,
  items.code AS item,
  max(CASE WHEN members.id = 3 * rules.rule THEN antecedent_count ELSE consequent_count END) AS count
FROM :members AS members
JOIN :rules AS rules ON rules.rule = members.rule
JOIN :items AS items ON items.id = members.item
GROUP BY items.segment, items.code
