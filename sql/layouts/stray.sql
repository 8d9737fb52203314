-- A cell that is not a yes, a no or a quantity.
SELECT name, cell
FROM (SELECT DISTINCT place, cell FROM :cells AS cells) AS cells
JOIN :names AS names ON names.place = cells.place
WHERE
  NOT nominal
  AND lower(trim(cell)) NOT IN ('', :yes, :no)
  AND NOT regexp_matches(trim(cell), '^[-+]?[.,]?[0-9][0-9.,]*([eE][-+]?[0-9]+)?$')
ORDER BY cells.place, cell
LIMIT 1
