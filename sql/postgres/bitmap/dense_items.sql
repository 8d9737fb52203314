-- Dense start: a bitmap for each item, with one bit for every basket. To set a bit
-- copies its whole string, so pieces of the narrowest width are filled first.
SELECT
  item AS id,
  piece >> :shift AS block,
  bit_or(CAST(bits AS BIT(:width)) >> CAST(piece & :last_bit AS INTEGER)) AS bits
FROM (
  SELECT
    item,
    basket & -512 AS piece,
    bit_or(set_bit(CAST(B'0' AS BIT(512)), CAST(basket & 511 AS INTEGER), 1)) AS bits
  FROM :transactions AS t
  GROUP BY 1, 2
) AS pieces
GROUP BY 1, 2
