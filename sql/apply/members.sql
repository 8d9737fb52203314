-- The sides of the rules in item ids.
SELECT DISTINCT sides.id, sides.rule, items.id AS item
FROM :sides AS sides
JOIN :items AS items ON items.segment = sides.segment AND items.item = sides.item
