-- The cells, led by the fullest corner of the matrix: the columns with the most
-- cells, and the rows with the most cells in those columns.
WITH by_column AS (
  SELECT *, count(*) OVER (PARTITION BY x) AS x_cells, min(place) OVER (PARTITION BY x) AS x_best
  FROM :cells AS cells
),
in_columns AS (
  SELECT *, dense_rank() OVER (ORDER BY x_cells DESC, x_best, x) AS x_rank FROM by_column
),
by_row AS (
  SELECT
    *,
    sum(CASE WHEN x_rank <= :width THEN 1 ELSE 0 END) OVER (PARTITION BY segment, y) AS y_cells,
    min(place) OVER (PARTITION BY segment, y) AS y_best
  FROM in_columns
),
in_rows AS (
  SELECT *, dense_rank() OVER (ORDER BY y_cells DESC, y_best, y) AS y_rank FROM by_row
)
SELECT
  place,
  x,
  y,
  x_rank,
  y_rank,
  x_rank <= :width AND y_rank <= :height AS in_corner
FROM in_rows
ORDER BY in_corner DESC, y_rank, x_rank
