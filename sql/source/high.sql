-- The rows of the taxonomy whose child is already so many steps above some item.
-- Every row of a cycle is one.
WITH RECURSIVE above (node, steps) AS (
  SELECT DISTINCT parent, 1 FROM :taxonomy AS taxonomy
  UNION ALL
  SELECT DISTINCT taxonomy.parent, above.steps + 1
  FROM above
  JOIN :taxonomy AS taxonomy ON taxonomy.child = above.node
  WHERE above.steps < :depth
)
SELECT child, parent
FROM :taxonomy AS taxonomy
WHERE child IN (SELECT node FROM above WHERE steps = :depth)
ORDER BY parent, child
