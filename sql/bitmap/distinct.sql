-- The baskets without their repeats, which would each get a position.
SELECT basket, list_distinct(items) AS items
FROM :baskets AS baskets
