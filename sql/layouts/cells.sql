-- A row for each cell that says something. The first cell always stays, so that its basket counts.
SELECT :keys, place, cell
FROM (
  SELECT :keys, generate_subscripts(cells, 1) AS place, unnest(cells) AS cell
  FROM :rows AS given
) AS cells
WHERE
  place = 1
  OR cell IS NOT NULL
  [[AND CASE WHEN cell = '0' THEN false ELSE lower(cell) NOT IN (:absent) END]]
