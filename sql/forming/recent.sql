-- The lines in the window.
SELECT *
FROM :lines AS lines
WHERE time > :start
