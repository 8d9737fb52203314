-- For --trace: an item in the next basket is told from the same in the first.
SELECT id, CASE WHEN is_next THEN 'then ' ELSE '' END || CAST(item AS TEXT) AS item
FROM :items AS items
