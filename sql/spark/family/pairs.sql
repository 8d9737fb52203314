-- Count every pair of items by the bits they share.
SELECT a.id AS parent, b.id AS last, sum(bit_count(a.bits & b.bits)) AS count
FROM :families AS families
LATERAL VIEW explode(family) a AS id, bits
LATERAL VIEW explode(family) b AS id, bits
WHERE a.id < b.id AND (a.bits & b.bits) <> 0
GROUP BY a.id, b.id
