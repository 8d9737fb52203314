-- The best rows. Segments take turns, so that none is crowded out.
WITH turns AS (
  SELECT
    apriori_place AS place,
    row_number() OVER (PARTITION BY apriori_segment ORDER BY apriori_place) AS turn
  FROM :rows AS numbered
),
best AS (
  SELECT place FROM turns ORDER BY turn, place LIMIT :most
)
SELECT *
FROM :rows AS numbered
WHERE apriori_place IN (SELECT place FROM best)
