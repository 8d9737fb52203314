-- The baskets that each set has gained, less those that it has lost.
SELECT id, sum(CASE WHEN word > 0 THEN 1 ELSE -1 END * bit_count(CAST(bits AS bit(64)))) AS gain
FROM :words AS words
GROUP BY id
