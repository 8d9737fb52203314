-- Each row's basket, and its cells as one array.
SELECT
  :keys,
  :cells AS cells
FROM :source AS source
WHERE
  :has_tid
  [[AND :where]]
