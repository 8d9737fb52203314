-- The few cases where an antecedent's next offer could still make a basket's
-- list: the list is not full, or its last offer is worse.
SELECT covers.id AS node, covers.basket, worst.offer AS worst
FROM :covers AS covers
JOIN :offers AS following ON following.node = covers.id AND following.place = :top + 1
LEFT JOIN :chosen AS worst ON worst.basket = covers.basket AND worst.rank = :top
WHERE worst.offer IS NULL OR following.offer < worst.offer
