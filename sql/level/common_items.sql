-- How many items the longest few baskets share: every combination of them is in all of those.
SELECT count(*) AS items
FROM (
  SELECT item
  FROM (
    SELECT basket, unnest(items) AS item
    FROM (SELECT * FROM :baskets AS baskets ORDER BY array_length(items) DESC LIMIT :few) AS longest
  ) AS transactions
  GROUP BY item
  HAVING count(DISTINCT basket) = :few
) AS shared
