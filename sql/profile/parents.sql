-- The studied items with their parents, where --taxonomy names a column.
SELECT studied.*, parents.parent
FROM :sample AS studied
LEFT JOIN (SELECT DISTINCT item, parent FROM :lines AS lines) AS parents
  ON parents.item = studied.item
