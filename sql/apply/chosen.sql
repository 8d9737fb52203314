-- The best items for each basket, each with its best offer.
SELECT basket, item_id, offer, rank
FROM (
  SELECT *, row_number() OVER (PARTITION BY basket ORDER BY offer) AS rank
  FROM (SELECT basket, item_id, min(offer) AS offer FROM :made AS made GROUP BY basket, item_id) AS best
) AS ranked
WHERE rank <= :top
