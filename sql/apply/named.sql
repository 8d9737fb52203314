-- Any item of the rules that is a label, and no code: then they hold labels throughout.
SELECT name
FROM :meanings AS meanings
WHERE name <> item
LIMIT 1
