-- The items from which several paths lead up. Only these can be under two
-- members of one set.
SELECT DISTINCT paths.child
FROM (
  SELECT child, ancestor FROM :ancestors AS ancestors
  UNION ALL
  SELECT child, child FROM :taxonomy AS taxonomy
) AS paths
WHERE paths.ancestor IN (SELECT child FROM :taxonomy AS taxonomy GROUP BY child HAVING count(*) > 1)
