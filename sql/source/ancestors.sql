-- Every (child, ancestor) pair of the taxonomy. UNION stops on a cycle, which a
-- script cannot refuse beforehand.
WITH RECURSIVE ancestry (child, ancestor) AS (
  SELECT child, parent FROM :taxonomy AS taxonomy
  UNION
  SELECT ancestry.child, taxonomy.parent
  FROM ancestry
  JOIN :taxonomy AS taxonomy ON taxonomy.child = ancestry.ancestor
)
SELECT child, ancestor FROM ancestry
