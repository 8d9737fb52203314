-- The sets that are the parent of a candidate.
SELECT * FROM :level AS level WHERE id IN (SELECT parent FROM :candidates AS candidates)
