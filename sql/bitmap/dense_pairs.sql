-- Count every pair of items by the bits they share.
SELECT a.id AS parent, b.id AS last, CAST(sum(bit_count(a.bits & b.bits)) AS BIGINT) AS count
FROM :bitmaps AS a
JOIN :bitmaps AS b ON b.block = a.block AND a.id < b.id
GROUP BY a.id, b.id
