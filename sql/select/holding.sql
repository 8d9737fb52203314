-- The itemsets that hold one of the given items.
SELECT members.id
FROM :members AS members
JOIN :items AS items ON items.id = members.item
WHERE :is_required
