-- The sets of this level that are wanted, or lead to one that is.
SELECT id, parent, last
FROM :level AS level
WHERE id IN (
  SELECT id FROM :wanted AS wanted
  [[UNION ALL SELECT parent FROM :above AS above]]
)
