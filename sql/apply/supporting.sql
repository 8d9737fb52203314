-- The baskets that hold both sides of each rule.
SELECT
  :basket,
  antecedents.items AS antecedent,
  consequents.items AS consequent
  [[:labelled, antecedents.codes AS antecedent_codes, consequents.codes AS consequent_codes]]
FROM :covers AS covers
JOIN :ends AS ends ON ends.node = covers.id
JOIN :names AS antecedents ON antecedents.id = ends.id - 2
JOIN :names AS consequents ON consequents.id = ends.id - 1
JOIN :baskets AS baskets ON baskets.basket = covers.basket
[[JOIN :segments AS segments ON segments.id = baskets.segment]]
