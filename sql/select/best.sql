-- The best rows of each group.
SELECT :columns
FROM (
  SELECT
    *,
    row_number() OVER (
      PARTITION BY :group
      ORDER BY :order
    ) AS apriori_place
  FROM :rows AS unranked
) AS ranked
WHERE apriori_place <= :top
