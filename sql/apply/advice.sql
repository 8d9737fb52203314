-- Each basket's chosen items, with the rule behind each.
SELECT
  :key,
  chosen.rank,
  offers.item,
  offers.item_code,
  offers.antecedent,
  [[:labelled offers.antecedent_codes,]]
  offers.confidence,
  offers.lift,
  offers.merit
FROM :chosen AS chosen
JOIN :offers AS offers ON offers.offer = chosen.offer
JOIN :baskets AS baskets ON baskets.basket = chosen.basket
