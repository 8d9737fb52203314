-- One step up the taxonomy for each (child, ancestor). The top stays where it is.
SELECT DISTINCT below.child, coalesce(taxonomy.parent, below.ancestor) AS ancestor
FROM :below AS below
LEFT JOIN :taxonomy AS taxonomy ON taxonomy.child = below.ancestor
