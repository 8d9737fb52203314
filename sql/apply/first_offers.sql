-- The first few offers of each antecedent that a basket holds, unless it has their item.
SELECT covers.basket, offers.item_id, offers.offer
FROM :covers AS covers
JOIN :baskets AS baskets ON baskets.basket = covers.basket
JOIN :offers AS offers ON offers.node = covers.id
WHERE offers.place <= :top AND NOT list_contains(baskets.items, offers.item_id)
