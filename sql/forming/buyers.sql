-- The customers of each basket. A line with none adds none.
SELECT DISTINCT baskets.basket, lines.customer
FROM :lines AS lines
JOIN :baskets AS baskets ON :same_basket
WHERE lines.customer IS NOT NULL
