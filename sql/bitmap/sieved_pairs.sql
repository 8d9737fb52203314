-- The pairs from L1 that passed the sieve.
SELECT sieve.item AS parent, b.id AS last
FROM :sieve AS sieve
JOIN :level AS b ON b.id % :columns = sieve.cell % :columns AND sieve.item < b.id
