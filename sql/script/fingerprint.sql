-- The number of rows, and a sum of their hashes. Each is hashed again, or two rows could trade
-- a value unseen.
SELECT concat(count(*), ' ', sum(hash(hash(:columns)))) AS fingerprint FROM :rows AS fingerprinted
