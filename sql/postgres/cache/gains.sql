-- The baskets that each set has been added in, and those less the ones taken away.
SELECT
  id,
  sum(CASE WHEN word > 0 THEN baskets ELSE 0 END) AS added,
  sum(CASE WHEN word > 0 THEN baskets ELSE -baskets END) AS gain
FROM (SELECT id, word, CAST(bit_count(CAST(bits AS bit(64))) AS integer) AS baskets FROM :words AS words) AS counted
GROUP BY id
