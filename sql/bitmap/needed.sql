-- Only the sets that a counted candidate was joined from.
SELECT *
FROM :level AS level
WHERE id IN (
  SELECT parent FROM :candidates AS c WHERE needs_count
  UNION ALL
  SELECT sibling FROM :candidates AS c WHERE needs_count
)
