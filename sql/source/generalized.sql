-- Each line, and a copy of it for every ancestor of its item.
SELECT :others, lines.item FROM :lines AS lines
UNION ALL
SELECT :others, ancestors.ancestor
FROM :lines AS lines
JOIN :ancestors AS ancestors ON ancestors.child = lines.item
