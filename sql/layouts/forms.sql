-- How many of each column's first cells have each form, such as a number or a list.
SELECT place, form, count(*) AS cells, count(DISTINCT cell) AS different
FROM (
  SELECT place, cell, CASE WHEN cell <> '' THEN :form END AS form FROM :cells AS cells
) AS told
GROUP BY place, form
