-- When the last fifth of the baskets begins.
SELECT CAST(min(ended) AS TEXT)
FROM (
  SELECT ended, ntile(5) OVER (ORDER BY ended DESC) AS fifth
  FROM (SELECT DISTINCT :basket, ended FROM :lines AS lines WHERE ended IS NOT NULL) AS baskets
) AS fifths
WHERE fifth = 1
