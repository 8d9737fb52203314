-- The best rows of each item, ranked.
SELECT :columns
FROM (
  SELECT *, row_number() OVER (PARTITION BY :item ORDER BY :order) AS rank
  FROM :rows AS unranked
  [[WHERE :condition]]
) AS ranked
WHERE rank <= :top
