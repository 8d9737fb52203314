-- Count each pair by the bits it has.
SELECT parent, last, CAST(sum(bit_count(bits)) AS BIGINT) AS count
FROM :bits AS pair_bits
GROUP BY parent, last
