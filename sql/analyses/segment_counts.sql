-- Count every set in every segment where it occurs, however rarely. The empty
-- set, 0, is in all baskets.
SELECT ends.id, reached.segment, reached.count
FROM (
  SELECT covers.id, baskets.segment, count(*) AS count
  FROM :covers AS covers
  JOIN :baskets AS baskets ON baskets.basket = covers.basket
  GROUP BY covers.id, baskets.segment
) AS reached
JOIN :ends AS ends ON ends.node = reached.id
UNION ALL
SELECT 0, id, baskets FROM :segments AS segments
