-- The items of the sets whose value is wanted.
SELECT id, item
FROM :members AS members
WHERE id IN (SELECT id FROM :wanted AS wanted)
