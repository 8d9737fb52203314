-- The pairs that have gained enough to be frequent even if the cache does not hold them.
-- Only items that were added that often can be in one.
WITH busy AS (
  SELECT positions.basket, positions.side, positions.item, margins.min_count - margins.unseen AS slack
  FROM :positions AS positions
  JOIN :items AS items ON items.id = positions.item
  JOIN :margins AS margins ON margins.id = items.segment
  WHERE positions.item IN (
    SELECT added.item
    FROM :positions AS added
    JOIN :items AS items ON items.id = added.item
    JOIN :margins AS margins ON margins.id = items.segment
    WHERE added.side = 1 AND added.position + 1 = margins.min_count - margins.unseen
  )
)
SELECT a.item AS parent, b.item AS last
FROM busy AS a
JOIN busy AS b ON b.basket = a.basket AND a.item < b.item
GROUP BY a.item, b.item
HAVING sum(a.side) >= min(a.slack)
