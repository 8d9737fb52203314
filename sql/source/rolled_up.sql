-- Each line with its item replaced by the ancestor, if it has one. Copies of a
-- line share an `origin`, so that their amount is counted once.
SELECT
  :others,
  [[:valued coalesce(forked.child, ancestors.ancestor, lines.item) AS origin,]]
  coalesce(ancestors.ancestor, lines.item) AS item
FROM :lines AS lines
LEFT JOIN :ancestors AS ancestors ON ancestors.child = lines.item
[[LEFT JOIN :forked AS forked ON forked.child = lines.item]]
