-- The baskets by size, in ranges that double.
SELECT min(size) AS smallest, max(size) AS largest, sum(baskets) AS baskets
FROM :sizes AS sizes
GROUP BY CASE WHEN size = 0 THEN -1 ELSE ceil(ln(size - 0.25) / ln(2)) END
ORDER BY 1
