-- A name that stands for several items, and two of them.
SELECT name, min(item) AS one, max(item) AS another
FROM :meanings AS meanings
GROUP BY name
HAVING count(*) > 1
ORDER BY name
LIMIT 1
