-- The items with their names.
SELECT items.item, items.count, :name AS name
FROM :counts AS items
[[LEFT JOIN :labels AS labels ON labels.item = :code]]
