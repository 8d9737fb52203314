-- A whole number that is written both with and without decimals.
SELECT 'number' AS kind, min(:name)
FROM :lines AS lines
WHERE
  suffix(:name, '.0')
  AND regexp_full_match(:name, '-?[0-9]+[.]0')
  AND left(:name, -2) IN (SELECT :name FROM :lines AS others)
HAVING count(*) > 0
