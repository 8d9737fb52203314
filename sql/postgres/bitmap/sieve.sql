-- Sieve the pairs of each basket into a grid of counters: a row for the rarer
-- item, a column for the other. Pairs may share a cell, so a count can be too
-- high but never too low (Park, Chen and Yu, 1995).
SELECT items.id AS item, grid.cell
FROM (
  SELECT cell, count(*) AS count
  FROM (
    SELECT first_cell + (unnest(later) & :last_column) AS cell
    FROM (
      SELECT a * :columns AS first_cell, items[array_position(items, a) + 1 : ] AS later
      FROM (SELECT items, unnest(items) AS a FROM :baskets AS baskets) AS members
      [[WHERE :in_part]]
    ) AS firsts
  ) AS pairs
  GROUP BY cell
) AS grid
JOIN :items AS items ON items.id = grid.cell / :columns
JOIN :segments AS segments ON segments.id = items.segment
WHERE grid.count >= segments.min_count
