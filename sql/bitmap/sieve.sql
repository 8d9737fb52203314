-- Sieve the pairs of each basket into a small grid of counters: a row for the
-- rarer item, a column for the other. Pairs may share a cell, so a count can
-- be too high but never too low.
WITH grid AS (
  SELECT (a % :rows * :columns + b % :columns) % :cells AS cell, count(*) AS count
  FROM (
    SELECT a, unnest(items) AS b
    FROM (SELECT items, unnest(items) AS a FROM :baskets AS baskets) AS firsts
  ) AS pairs
  WHERE a < b
  GROUP BY 1
  HAVING count(*) >= (SELECT min(min_count) FROM :segments AS s)
)
SELECT level.id AS item, level.id * CAST(:columns AS BIGINT) + grid.cell % :columns AS cell
FROM grid
JOIN :level AS level ON level.id % :rows = grid.cell // :columns
JOIN :segments AS segments ON segments.id = level.segment
WHERE grid.count >= segments.min_count
