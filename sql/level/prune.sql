-- Prune: a candidate with an infrequent subset cannot be frequent.
SELECT joined.*[[:generators , bounds.ceiling, bounds.needs_count]]
FROM :joined AS joined
[[:generators JOIN (
  -- No candidate is in more baskets than its rarest subset.
  SELECT id, min(count) AS ceiling, bool_and(generator) AS needs_count
  FROM :subsets AS subsets
  GROUP BY id
) AS bounds ON bounds.id = joined.id]]
WHERE NOT EXISTS (SELECT 1 FROM :subsets AS s WHERE s.id = joined.id AND s.subset IS NULL)
