-- A bitmap for each pair that passed the sieve, over only the baskets of its
-- rarer item. Such bitmaps are short and full.
SELECT a AS parent, b AS last, :first_block + (position >> :shift) AS block, :pack AS bits
FROM (
  SELECT
    positions.item AS a,
    positions.position,
    unnest(baskets.items[array_position(baskets.items, positions.item) + 1 : ]) AS b
  FROM :positions AS positions
  JOIN :baskets AS baskets ON baskets.basket = positions.basket
) AS pairs
JOIN :sieve AS sieve ON sieve.cell = a * :columns + (b & :last_column)
GROUP BY a, b, position >> :shift
