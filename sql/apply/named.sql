-- Any item of the rules that is a label, and no code: then the rules were mined with labels.
SELECT item
FROM :sides AS sides
WHERE CAST(item AS TEXT) IN (SELECT name FROM :labels AS labels EXCEPT SELECT item FROM :labels AS labels)
LIMIT 1
