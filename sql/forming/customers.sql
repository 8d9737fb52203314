-- The results whose baskets come from enough different customers.
SELECT results.*, counts.customers
FROM :results AS results
JOIN :ends AS ends ON ends.id = :itemset
JOIN (
  SELECT id, count(*) AS customers
  FROM (
    SELECT DISTINCT covers.id, buyers.customer
    FROM :covers AS covers
    JOIN :buyers AS buyers ON buyers.basket = covers.basket
    WHERE covers.id IN (SELECT node FROM :ends AS ends)
  ) AS once
  GROUP BY id
) AS counts ON counts.id = ends.node
WHERE counts.customers >= :fewest
