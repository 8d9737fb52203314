-- An item and its own ancestor are no pair. Pruning then removes every larger
-- set that holds both.
SELECT least(a.id, b.id) AS parent, greatest(a.id, b.id) AS last
FROM :ancestors AS ancestors
JOIN :items AS a ON a.item = ancestors.child
JOIN :items AS b ON b.item = ancestors.ancestor AND b.segment = a.segment
