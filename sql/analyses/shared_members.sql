-- The items of each set, in numbers that hold for all segments.
SELECT members.id, shared.id AS item
FROM :members AS members
JOIN :dictionary AS dictionary ON dictionary.id = members.item
JOIN :shared AS shared ON shared.source_item = dictionary.code
WHERE members.id IN (SELECT same_as FROM :sets AS sets)
