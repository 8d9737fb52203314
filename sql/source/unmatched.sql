-- A row if the taxonomy knows none of the items.
SELECT 1 AS unmatched
WHERE NOT EXISTS (SELECT 1 FROM :lines AS lines WHERE item IN (SELECT child FROM :taxonomy AS taxonomy))
