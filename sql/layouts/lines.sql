-- A line for each item of each basket. A basket with none keeps one line, so that it counts.
WITH marked AS (
  SELECT :keys, :item AS item FROM :items AS items
)
SELECT :keys, item FROM marked WHERE item IS NOT NULL
UNION ALL
SELECT :keys, NULL FROM marked GROUP BY :keys HAVING count(item) = 0
