-- Any item that has a label.
SELECT id
FROM :items AS items
WHERE CAST(item AS TEXT) IN (SELECT item FROM :labels AS labels)
LIMIT 1
