-- Every (child, ancestor) pair of the taxonomy. UNION stops on a cycle, which
-- then shows as an item that is its own ancestor.
WITH RECURSIVE ancestry (child, ancestor) AS (
  SELECT child, parent FROM :taxonomy AS taxonomy
  UNION
  SELECT ancestry.child, taxonomy.parent
  FROM ancestry
  JOIN :taxonomy AS taxonomy ON taxonomy.child = ancestry.ancestor
)
SELECT child, ancestor FROM ancestry
