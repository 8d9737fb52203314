-- The pairs of items that keep the same company, by the cosine of their weights.
-- Rounding makes the sum the same in whatever order it is added up.
SELECT CAST(row_number() OVER (ORDER BY one, other) AS INTEGER) AS id, one, other, similarity
FROM (
  SELECT a.item AS one, b.item AS other, round(sum(a.weight * b.weight) * 1e9) / 1e9 AS similarity
  FROM :company AS a
  JOIN :company AS b ON b.companion = a.companion AND a.item < b.item
  GROUP BY a.item, b.item
) AS pairs
WHERE similarity >= :least
