-- For each named item, whether the source has it.
SELECT :found
FROM (SELECT DISTINCT item FROM :lines AS lines) AS items
