-- Every (child, ancestor) pair of the taxonomy. A path ends where it meets itself,
-- since a script cannot refuse a cycle beforehand.
WITH RECURSIVE ancestry (child, ancestor, path) AS (
  SELECT DISTINCT child, parent, array(parent) FROM :taxonomy AS taxonomy
  UNION ALL
  SELECT DISTINCT ancestry.child, taxonomy.parent, array_append(ancestry.path, taxonomy.parent)
  FROM ancestry
  JOIN :taxonomy AS taxonomy ON taxonomy.child = ancestry.ancestor
  WHERE NOT array_contains(ancestry.path, taxonomy.parent)
)
SELECT DISTINCT child, ancestor FROM ancestry
