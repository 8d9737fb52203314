-- The rules' items under their labels.
SELECT items.id, items.segment, :name AS item, items.item AS code, items.source_item, items.count
FROM :items AS items
[[LEFT JOIN :labels AS labels ON labels.item = :code]]
