-- Count, and keep the candidates that reach the minimum support.
SELECT
  [[:segmented c.segment,]]
  [[:generators counts.count < c.ceiling AS generator, -- in fewer baskets than any of its subsets]]
  c.id, c.parent, c.sibling, c.last, counts.count, c.parent_count
FROM :counts AS counts
JOIN :candidates AS c ON c.id = counts.id
[[:segmented JOIN :segments AS segments ON segments.id = c.segment]]
WHERE counts.count >= :min_count
