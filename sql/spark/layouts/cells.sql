-- A row for each cell that says something. The first cell always stays, so that its basket counts.
SELECT :keys, from_zero + 1 AS place, cell
FROM (SELECT :keys, posexplode(cells) AS (from_zero, cell) FROM :rows AS given) AS cells
WHERE
  from_zero = 0
  OR cell IS NOT NULL
  [[AND lower(cell) NOT IN (:absent)]]
