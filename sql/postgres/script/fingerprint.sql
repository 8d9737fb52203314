-- The number of rows, and a sum of their hashes. Each is hashed again, or two rows could trade
-- a value unseen.
SELECT concat(count(*), ' ', sum(hashint8extended(hash_record_extended(ROW(:columns), 0), 0))) AS fingerprint
FROM :rows AS fingerprinted
