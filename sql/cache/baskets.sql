-- Each side of each touched basket as an array of item ids, with no repeats.
SELECT lines.side, list_distinct(list(items.id)) AS items
FROM :sides AS lines
JOIN :items AS items ON items.item = lines.item[[ AND items.segment = :segment]]
GROUP BY lines.side, :basket
