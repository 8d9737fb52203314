-- The pairs that have gained enough to be frequent even if the cache does not hold them.
WITH busy AS (
  SELECT positions.basket, positions.side, singles.id, singles.segment
  FROM :positions AS positions
  JOIN :singles AS singles ON singles.id = positions.item AND singles.is_busy
)
SELECT parent, last
FROM (
  SELECT a.id AS parent, b.id AS last, min(a.segment) AS segment, sum(a.side) AS gain
  FROM busy AS a
  JOIN busy AS b ON b.basket = a.basket AND a.id < b.id
  GROUP BY a.id, b.id
) AS gains
JOIN :margins AS margins ON margins.id = gains.segment
WHERE margins.unseen + gains.gain >= margins.min_count
