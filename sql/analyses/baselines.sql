-- The size of each segment's baseline: one segment, or else all the others.
SELECT id, baskets
FROM (
  SELECT id, CAST(:baskets AS BIGINT) [[:rest - baskets]] AS baskets
  FROM :segments AS segments
  [[WHERE id <> :baseline]]
) AS baselines
WHERE baskets > 0
