-- Which of the named items the source has.
SELECT CAST(item AS TEXT)
FROM (SELECT DISTINCT item FROM :lines AS lines) AS items
WHERE CAST(item AS TEXT) IN (:named)
