-- Each item's stored count, if it has one.
SELECT items.id, items.segment, items.segment AS parent, items.id AS last, cache.id AS stored, cache.count
FROM :items AS items
JOIN :margins AS margins ON margins.id = items.segment
LEFT JOIN :cache AS cache ON cache.size = 1 AND cache.subset = margins.stored AND cache.item = items.item
