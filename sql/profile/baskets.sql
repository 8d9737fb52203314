-- How many lines each basket has.
SELECT :tid, count(*) AS lines
FROM :lines AS lines
GROUP BY :tid
