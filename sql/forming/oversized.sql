-- The baskets of too many distinct items. Only one of many lines can be.
SELECT :named
FROM :lines AS lines
JOIN (
  SELECT :key FROM :lines AS lines GROUP BY :key HAVING count(*) > :size
) AS long ON :same_basket
GROUP BY :named
HAVING count(DISTINCT lines.item) > :size
