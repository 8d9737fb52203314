-- The number of rows, and a sum of their hashes.
SELECT concat_ws(' ', count(*), sum(hash(:columns))) AS fingerprint FROM :rows AS fingerprinted
