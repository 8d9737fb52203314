-- What each item id stands for: how it is shown, and its code in the source.
SELECT items.id, :name AS item, items.item AS code[[:counted, level.count]]
FROM :items AS items
[[JOIN :level AS level ON level.id = items.id]]
[[LEFT JOIN :labels AS labels ON labels.item = :code]]
