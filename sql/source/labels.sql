-- One name for each item: its commonest. A name that items share gets the
-- item added, so that two items never read as one.
WITH ranked AS (
  SELECT item, name, row_number() OVER (PARTITION BY item ORDER BY count(*) DESC, name) AS place
  FROM :labels AS labels
  GROUP BY item, name
),
named AS (
  SELECT item, name FROM ranked WHERE place = 1
  UNION ALL
  SELECT DISTINCT CAST(item AS TEXT), CAST(item AS TEXT)
  FROM :items AS items
  WHERE NOT EXISTS (SELECT 1 FROM ranked WHERE ranked.item = CAST(items.item AS TEXT))
)
SELECT
  item,
  CASE
    WHEN count(*) OVER (PARTITION BY name) > 1 AND name <> item THEN name || ' (' || item || ')'
    ELSE name
  END AS name
FROM named
