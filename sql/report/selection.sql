-- The rows that a page has room for. Segments and items take turns, so that none
-- is crowded out, and a grid over the scatter keeps the outline of the whole result.
WITH by_segment AS (
  SELECT
    apriori_place AS place,
    row_number() OVER (PARTITION BY apriori_segment ORDER BY apriori_place) AS turn
  FROM :rows AS numbered
),
by_item AS (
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
  (SELECT place FROM by_segment ORDER BY turn, place LIMIT :best)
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
