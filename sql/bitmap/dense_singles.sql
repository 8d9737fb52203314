-- Count each item by the bits it has.
SELECT id, CAST(sum(bit_count(bits)) AS BIGINT) AS count
FROM :bitmaps AS bitmaps
GROUP BY id
