-- The items that each name stands for. A code comes before a label, and an item's
-- commonest name before a name that another has on a few rows. Spaces around a
-- label cannot be seen, and need not be given.
SELECT DISTINCT name, item
FROM (
  SELECT name, item, standing, min(standing) OVER (PARTITION BY name) AS best
  FROM (
    SELECT item AS name, item, :code_rank AS standing FROM :codes AS codes
    UNION ALL
    SELECT
      CASE form
        WHEN 0 THEN item
        WHEN 1 THEN name
        WHEN 2 THEN trim(name)
        WHEN 3 THEN name || ' (' || item || ')'
        ELSE trim(name) || ' (' || item || ')'
      END,
      item,
      CASE WHEN form = 0 THEN :code_rank WHEN place = 1 THEN form ELSE 4 + form END
    FROM (
      SELECT item, name, row_number() OVER (PARTITION BY item ORDER BY count(*) DESC, name) AS place
      FROM :labels AS labels
      GROUP BY item, name
    ) AS ranked
    CROSS JOIN (VALUES (0), (1), (2), (3), (4)) AS forms (form)
  ) AS candidates
  WHERE name IN (:names)
) AS ranked
WHERE standing = best
