-- Count each item by the bits it has.
SELECT id, sum(bit_count(bits)) AS count
FROM (SELECT explode(family) AS (id, bits) FROM :families AS families) AS bitmaps
GROUP BY id
