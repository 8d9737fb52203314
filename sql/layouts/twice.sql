-- A whole number that is written both with and without decimals.
SELECT 'number' AS kind, max(:name)
FROM :lines AS lines
WHERE ascii(:name) <= ascii('9') AND regexp_full_match(:name, '-?[0-9]+([.]0)?')
GROUP BY split_part(:name, '.', 1)
HAVING min(:name) <> max(:name)
ORDER BY 2
LIMIT 1
