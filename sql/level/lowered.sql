-- A segment whose new minimum count is below the one that it was mined at, if it was mined at all.
SELECT id
FROM :new AS wanted
WHERE NOT EXISTS (
  SELECT 1 FROM :old AS mined WHERE mined.id = wanted.id AND mined.min_count <= wanted.min_count
)
LIMIT 1
