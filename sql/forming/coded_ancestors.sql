-- An item implies its ancestors only in its own basket of the pair.
SELECT child.code AS child, ancestor.code AS ancestor
FROM :ancestors AS ancestors
JOIN :codes AS child ON child.item = ancestors.child
JOIN :codes AS ancestor ON ancestor.item = ancestors.ancestor AND ancestor.is_next = child.is_next
