-- The highest count at which a level's join would make too many candidates.
-- Taken from the most frequent down, each set joins the siblings before it.
SELECT max(count) AS count
FROM (
  SELECT count, sum(siblings) OVER (ORDER BY count DESC) AS joined
  FROM (
    SELECT count, row_number() OVER (PARTITION BY parent ORDER BY count DESC) - 1 AS siblings
    FROM :level AS level
  ) AS sets
) AS running
WHERE joined > :candidates
