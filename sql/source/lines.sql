-- The normalized (tid, item) relation that every later step reads.
SELECT
  :columns
FROM :source AS source
WHERE :has_tid
  [[AND :where]]
