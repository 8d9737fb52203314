-- One (basket, item) a row.
SELECT basket, unnest(items) AS item
FROM :baskets AS baskets
