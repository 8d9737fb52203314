-- The touched baskets that hold each pair: a bit for each basket of its first item, 63 to a word.
-- Words that are taken away have negative numbers.
SELECT
  pairs.id,
  CAST(a.side * (a.position // 63 + 1) AS INTEGER) AS word,
  bit_or(CAST(1 AS BIGINT) << CAST(a.position % 63 AS INTEGER)) AS bits
FROM (
  SELECT positions.item, positions.side, positions.position, unnest(baskets.items) AS other
  FROM :positions AS positions
  JOIN :baskets AS baskets ON baskets.basket = positions.basket
) AS a
JOIN :pairs AS pairs ON pairs.parent = a.item AND pairs.last = a.other
WHERE a.item < a.other
GROUP BY 1, 2
