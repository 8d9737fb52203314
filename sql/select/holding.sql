-- The itemsets that hold one of the given items.
SELECT members.id
FROM :members AS members
JOIN :items AS items ON items.id = members.item
WHERE CAST(items.item AS TEXT) IN (:required)
