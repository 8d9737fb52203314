-- An id that is missing, or that two rows share.
SELECT 1
FROM :rows AS source
GROUP BY :tid
HAVING count(*) > 1 [[OR :missing]]
LIMIT 1
