-- The rows with their item's label, or with the item itself if it has none.
SELECT :columns, :name AS :alias
FROM :rows AS items
LEFT JOIN :labels AS labels ON labels.item = CAST(items.item AS TEXT)
