-- The number of rows, and a sum of their hashes.
SELECT concat(count(*), ' ', sum(hash_record(ROW(:columns)))) AS fingerprint FROM :rows AS fingerprinted
