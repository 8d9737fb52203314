-- The bitmap of a set is the AND of the two sets that were joined to make it.
SELECT a.id, a.block, a.bits & b.bits AS bits
FROM (
  SELECT sets.id, sets.sibling, bitmaps.block, bitmaps.bits
  FROM :sets AS sets
  JOIN :bitmaps AS bitmaps ON bitmaps.id = sets.parent
  [[WHERE :in_part]]
) AS a
JOIN :bitmaps AS b ON b.id = a.sibling AND b.block = a.block
