-- Each item by the name that the file gives it.
SELECT :others, names.name AS item
FROM :lines AS lines
LEFT JOIN :names AS names ON names.item = CAST(lines.item AS TEXT)
