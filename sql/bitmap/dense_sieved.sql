-- Count the pairs that passed the sieve by the bits their items share.
SELECT a.parent, a.last, CAST(sum(bit_count(a.bits & b.bits)) AS BIGINT) AS count
FROM (
  SELECT pairs.parent, pairs.last, bitmaps.block, bitmaps.bits
  FROM :pairs AS pairs
  JOIN :bitmaps AS bitmaps ON bitmaps.id = pairs.parent
  [[WHERE :in_part]]
) AS a
JOIN :bitmaps AS b ON b.id = a.last AND b.block = a.block
GROUP BY a.parent, a.last
