-- Count every pair from L1 by the bits its items share.
WITH singles AS (
  SELECT level.id, level.parent, bitmaps.block, bitmaps.bits
  FROM :level AS level
  JOIN :bitmaps AS bitmaps ON bitmaps.id = level.id
)
SELECT a.id AS parent, b.id AS last, CAST(sum(bit_count(a.bits & b.bits)) AS BIGINT) AS count
FROM singles AS a
JOIN singles AS b ON b.parent = a.parent AND b.block = a.block AND a.id < b.id
[[WHERE :in_part]]
GROUP BY a.id, b.id
