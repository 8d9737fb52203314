-- A yes or a quantity above zero puts the column's name in the basket.
SELECT
  :keys,
  CASE
    WHEN nominal THEN name || '=' || nullif(cell, '')
    WHEN lower(trim(cell)) IN (:yes) THEN name
    WHEN regexp_matches(trim(cell), '^[+]?[0.,]*[1-9]') THEN name
  END AS item
FROM :cells AS cells
JOIN :names AS names ON names.place = cells.place
