-- Count, and keep the candidates that reach the minimum support.
-- A generator is in fewer baskets than any of its subsets.
SELECT
  candidates.id,
  candidates.parent,
  candidates.sibling,
  candidates.last,
  candidates.segment,
  counts.count,
  candidates.parent_count,
  counts.count < candidates.ceiling AS generator
FROM :counts AS counts
JOIN :candidates AS candidates ON candidates.id = counts.id
JOIN :segments AS segments ON segments.id = candidates.segment
WHERE counts.count >= segments.min_count
