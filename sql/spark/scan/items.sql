-- Each item of each basket, with the items that come after it.
SELECT id, slice(items, place + 2, size(items)) AS rest
FROM (SELECT items, posexplode(items) AS (place, id) FROM :baskets AS baskets) AS each_item
