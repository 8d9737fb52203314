-- A bitmap for each pair that passed the sieve, over only the baskets of its
-- rarer item. Such bitmaps are short and full.
SELECT a AS parent, b AS last, :first_block + (position >> :shift) AS block, :pack AS bits
FROM (
  SELECT
    positions.item AS a,
    positions.item * :columns AS first_cell,
    positions.position,
    unnest(baskets.items) AS b
  FROM :positions AS positions
  JOIN :baskets AS baskets ON baskets.basket = positions.basket
) AS pairs
JOIN :sieve AS sieve ON sieve.cell = first_cell + (b & :last_column)
WHERE a < b
GROUP BY a, b, position >> :shift
