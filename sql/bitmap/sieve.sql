-- Sieve the pairs of each basket into a grid of counters: a row for the rarer
-- item, a column for the other. Pairs may share a cell, so a count can be too
-- high but never too low (Park, Chen and Yu, 1995).
WITH grid AS (
  SELECT
    (first_cell + (b & :last_column))
      [[% :cells]] -- changes nothing, but tells the planner that an array can hold the grid
      AS cell,
    count(*) AS count
  FROM (
    SELECT a, a * :columns AS first_cell, unnest(items) AS b
    FROM (SELECT items, unnest(items) AS a FROM :baskets AS baskets) AS firsts
  ) AS pairs
  WHERE a < b
  GROUP BY 1
)
SELECT items.id AS item, grid.cell, (SELECT sum(count) FROM grid) AS all_pairs
FROM grid
JOIN :items AS items ON items.id = grid.cell // :columns
JOIN :segments AS segments ON segments.id = items.segment
WHERE grid.count >= (SELECT min(min_count) FROM :segments AS s)
  AND grid.count >= segments.min_count
