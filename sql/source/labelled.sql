-- Any item that has a label.
SELECT id
FROM :items AS items
WHERE :code IN (SELECT item FROM :labels AS labels)
LIMIT 1
