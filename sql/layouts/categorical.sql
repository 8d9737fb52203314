-- Each cell as its item. A missing value has none.
SELECT :keys, item
FROM :cells AS cells
LEFT JOIN :ranges AS ranges ON ranges.place = cells.place AND ranges.cell = cells.cell
