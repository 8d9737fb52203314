-- The pairs from L1 that passed the sieve.
SELECT a.id AS parent, b.id AS last
FROM :sieve AS sieve
JOIN :level AS a ON a.id = sieve.item
JOIN :level AS b
  ON b.parent = a.parent
  AND a.id < b.id
  AND (b.id & :last_column) = (sieve.cell & :last_column)
