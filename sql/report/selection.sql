-- The rows that a page has room for: the best, those of the items as they take turns,
-- and a grid over the scatter, which keeps the outline of the whole result.
WITH by_item AS (
  SELECT place, row_number() OVER (PARTITION BY segment, item ORDER BY place) AS turn
  FROM :members AS members
),
points AS (
  SELECT apriori_place AS place, ln(support) AS x, CAST(:y AS DOUBLE) AS y
  FROM :rows AS numbered
),
extent AS (
  SELECT
    min(x) AS x_least,
    min(y) AS y_least,
    (max(x) - min(x)) * 1.001 + 1e-9 AS width,
    (max(y) - min(y)) * 1.001 + 1e-9 AS height
  FROM points
),
chosen AS (
  SELECT apriori_place AS place FROM :best AS best
  UNION ALL
  (SELECT place FROM by_item WHERE turn <= 25 GROUP BY place ORDER BY min(turn), place LIMIT :of_items)
  UNION ALL
  SELECT min(place)
  FROM points CROSS JOIN extent
  GROUP BY floor(:grid * (x - x_least) / width), floor(:grid * (y - y_least) / height)
)
SELECT *
FROM :rows AS numbered
WHERE apriori_place IN (SELECT place FROM chosen)
