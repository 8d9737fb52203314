-- Each line, and a copy of it for every ancestor of its item. Copies that could
-- meet in one set share an `origin`, so that their amount is counted once.
SELECT :others, lines.item[[:valued, lines.item AS origin]] FROM :lines AS lines
UNION ALL
SELECT :others, ancestors.ancestor[[:valued, coalesce(forked.child, ancestors.ancestor)]]
FROM :lines AS lines
JOIN :ancestors AS ancestors ON ancestors.child = lines.item
[[LEFT JOIN :forked AS forked ON forked.child = lines.item]]
