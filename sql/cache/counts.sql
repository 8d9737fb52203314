-- A count is the stored count and the gain. With none stored, that is only an upper bound,
-- which rules out nearly every such set.
SELECT
  sets.id, sets.segment, sets.parent, sets.last, sets.stored,
  CAST(coalesce(sets.count, margins.unseen) + coalesce(gains.gain, 0) AS BIGINT) AS count,
  sets.count IS NULL AND margins.unseen > 0 AS is_bound,
  -- Whether a larger set that is not stored could be frequent too.
  margins.unseen + coalesce(gains.added, 0) >= margins.min_count AS is_busy
FROM :sets AS sets
JOIN :margins AS margins ON margins.id = sets.segment
LEFT JOIN :gains AS gains ON gains.id = sets.id
WHERE coalesce(sets.count, margins.unseen) + coalesce(gains.gain, 0) >= margins.min_count
