-- The pairs from L1 that passed the sieve.
SELECT sieve.item AS parent, b.id AS last
FROM :sieve AS sieve
JOIN :level AS b ON (b.id & :last_column) = (sieve.cell & :last_column) AND sieve.item < b.id
