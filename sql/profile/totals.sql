-- The lines, the items, and the lines that have no item.
SELECT
  coalesce(sum(lines), 0) AS lines,
  count(item) AS items,
  coalesce(sum(CASE WHEN item IS NULL THEN lines END), 0) AS null_items
FROM :items AS items
