-- The number of rows, and a sum of their hashes.
SELECT concat(count(*), ' ', coalesce(sum(:hash), 0)[[, ' ', min(:ranged), ' ', max(:ranged)]]) AS fingerprint
FROM :rows AS fingerprinted
