-- A row for each block of 64 baskets. It maps each item to the baskets that hold it.
SELECT map_from_entries(collect_list((item, bits))) AS family
FROM (
  SELECT shiftright(basket, 6) AS block, item, bit_or(shiftleft(1L, int(basket & 63))) AS bits
  FROM :transactions AS t
  GROUP BY block, item
) AS bitmaps
GROUP BY block
