-- The baskets that each set has been added in, and those less the ones taken away.
SELECT
  id,
  sum(CASE WHEN word > 0 THEN baskets ELSE 0 END) AS added,
  sum(CASE WHEN word > 0 THEN baskets ELSE -baskets END) AS gain
FROM (SELECT id, word, bit_count(bits) AS baskets FROM :words AS words) AS counted
GROUP BY id
