-- A range of the baskets that is small enough to be joined in memory.
SELECT basket, items
FROM :baskets AS baskets
WHERE basket >= :first
  [[AND basket < :next]]
