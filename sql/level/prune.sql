-- Prune: a candidate with an infrequent subset cannot be frequent.
-- No candidate is in more baskets than its rarest subset, its `ceiling`.
SELECT joined.*, bounds.ceiling, bounds.needs_count
FROM :joined AS joined
JOIN (
  SELECT id, min(count) AS ceiling, bool_and(generator) AS needs_count
  FROM :subsets AS subsets
  GROUP BY id
) AS bounds ON bounds.id = joined.id
WHERE NOT EXISTS (
  SELECT 1 FROM :subsets AS missing WHERE missing.id = joined.id AND missing.subset IS NULL
)
