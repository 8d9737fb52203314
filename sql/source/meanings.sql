-- The items that each name stands for. A code comes before a label, and an item's
-- commonest name before a name that another has on a few rows.
SELECT DISTINCT name, item
FROM (
  SELECT name, item, standing, min(standing) OVER (PARTITION BY name) AS best
  FROM (
    SELECT item AS name, item, :code_rank AS standing FROM :codes AS codes
    UNION ALL
    SELECT DISTINCT item, item, :code_rank FROM :labels AS labels
    UNION ALL
    SELECT name, item, least(row_number() OVER (PARTITION BY item ORDER BY count(*) DESC, name), 2)
    FROM :labels AS labels
    GROUP BY item, name
    UNION ALL
    SELECT DISTINCT name || ' (' || item || ')', item, 2 FROM :labels AS labels
  ) AS candidates
  WHERE name IN (:names)
) AS ranked
WHERE standing = best
