-- The recommendations, each with the rule behind it.
SELECT :basket, chosen.rank, offers.item, offers.antecedent, :measures
FROM :chosen AS chosen
JOIN :offers AS offers ON offers.offer = chosen.offer
JOIN :baskets AS baskets ON baskets.basket = chosen.basket
[[JOIN :segments AS segments ON segments.id = baskets.segment]]
