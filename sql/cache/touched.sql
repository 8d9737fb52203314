-- All the lines of each basket that has gained a line since the cut-off, or lost one to the window.
SELECT * FROM :new AS new_lines
UNION ALL
SELECT *
FROM :kept AS lines
WHERE EXISTS (SELECT 1 FROM :changed AS changed WHERE :same_basket)
