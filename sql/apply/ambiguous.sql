-- The rules' items that may mean more than one item.
SELECT item
FROM :aliases AS aliases
WHERE meanings > 1 AND item IN (SELECT CAST(item AS TEXT) FROM :sides AS sides)
ORDER BY item
