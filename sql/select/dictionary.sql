-- What each item id stands for.
SELECT items.id, :name AS item, level.count
FROM :items AS items
JOIN :level AS level ON level.id = items.id
[[LEFT JOIN :labels AS labels ON labels.item = CAST(items.item AS TEXT)]]
