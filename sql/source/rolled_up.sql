-- Each line with its item replaced by the ancestor, if it has one.
SELECT :others, coalesce(ancestors.ancestor, lines.item) AS item
FROM :lines AS lines
LEFT JOIN :ancestors AS ancestors ON ancestors.child = lines.item
