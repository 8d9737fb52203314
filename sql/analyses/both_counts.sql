-- The count of each set in a segment and in its baseline, if it is frequent in either.
WITH totals AS (
  SELECT id, CAST(sum(count) AS BIGINT) AS count
  FROM :counts AS counts
  [[WHERE segment = :baseline]]
  GROUP BY id
),
candidates AS (
  SELECT counts.id, counts.segment
  FROM :counts AS counts
  JOIN :segments AS segments ON segments.id = counts.segment
  WHERE counts.count >= segments.min_count
  UNION
  SELECT totals.id, baselines.id
  FROM totals
  JOIN :baselines AS baselines ON totals.count >= baselines.min_count
)
SELECT segment, id, hits, baseline_hits
FROM (
  SELECT
    candidates.segment,
    candidates.id,
    coalesce(counts.count, 0) AS hits,
    coalesce(totals.count, 0) [[:rest - coalesce(counts.count, 0)]] AS baseline_hits,
    segments.min_count,
    baselines.min_count AS baseline_min_count
  FROM candidates
  JOIN :segments AS segments ON segments.id = candidates.segment
  JOIN :baselines AS baselines ON baselines.id = candidates.segment
  LEFT JOIN totals ON totals.id = candidates.id
  LEFT JOIN :counts AS counts ON counts.id = candidates.id AND counts.segment = candidates.segment
) AS counted
WHERE hits >= min_count OR baseline_hits >= baseline_min_count
