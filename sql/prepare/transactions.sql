SELECT basket, unnest(items) AS item FROM :baskets AS baskets
