-- Each column's values with their counts. A column is numeric if all its values are numbers.
SELECT
  place,
  name,
  cell,
  n,
  CASE WHEN is_numeric THEN CAST(cell AS DOUBLE) END AS amount
FROM (
  SELECT
    *,
    bool_and(is_number OR is_blank) OVER (PARTITION BY place)
      AND bool_or(is_number) OVER (PARTITION BY place) AS is_numeric
  FROM (
    SELECT
      counted.place,
      name,
      cell,
      n,
      NOT nominal
        AND regexp_matches(cell, '^[-+]?((0|[1-9][0-9]*)([.][0-9]*)?|[.][0-9]+)([eE][-+]?[0-9][0-9]?)?$') AS is_number,
      NOT nominal AND lower(cell) IN (:no_number) AS is_blank
    FROM (
      SELECT place, cell, count(*) AS n
      FROM :cells AS cells
      WHERE cell NOT IN (:missing)
      GROUP BY place, cell
    ) AS counted
    JOIN :names AS names ON names.place = counted.place
  ) AS tested
) AS judged
WHERE NOT (is_numeric AND is_blank)
