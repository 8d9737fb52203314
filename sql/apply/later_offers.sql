-- The offers chosen so far, and the later ones that could replace them. A basket
-- of n items turns down at most n offers of an antecedent, so n more are enough.
SELECT basket, item_id, offer FROM :chosen AS chosen
UNION ALL
SELECT undecided.basket, offers.item_id, offers.offer
FROM :open AS undecided
JOIN :baskets AS baskets ON baskets.basket = undecided.basket
JOIN :offers AS offers ON offers.node = undecided.node
WHERE offers.place > :top
  AND offers.place <= :top + array_length(baskets.items)
  AND (undecided.worst IS NULL OR offers.offer < undecided.worst)
  AND NOT list_contains(baskets.items, offers.item_id)
