-- The support at which the cache can move on. Sets that it does not hold have grown with their
-- segment, and by chance, for which four standard deviations are allowed. A quarter of the first
-- margin always stays. Any support gives exact counts: a poor one only has more sets recounted.
SELECT
  [[:by,]] id, baskets,
  greatest(least(needed, highest), unseen + 1, min_count) AS min_count,
  needed > highest AS is_spent
FROM (
  SELECT
    lowered.*,
    margins.unseen,
    margins.min_count - (margins.min_count - lowered.min_count) // 4 AS highest,
    CAST(
      CAST(margins.unseen + 1 AS DOUBLE) * margins.baskets / coalesce(stored_baskets, margins.baskets)
      + 4 * sqrt(CAST(margins.unseen AS DOUBLE) * :percent / 100) AS BIGINT
    ) AS needed
  FROM :lowered AS lowered
  JOIN :margins AS margins ON margins.id = lowered.id
) AS supports
