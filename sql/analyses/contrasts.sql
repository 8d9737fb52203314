-- Two shares to compare: of the baskets that hold `subset`, those that hold `id`.
-- The last columns put them as a rule, from the group with the higher share to
-- the set, for Fisher's test. All the tests are one family, so one `segment`.
SELECT
  *,
  0 AS segment,
  CASE WHEN difference > 0 THEN hits ELSE baseline_hits END AS count,
  CASE WHEN difference > 0 THEN trials ELSE baseline_trials END AS antecedent_count,
  hits + baseline_hits AS consequent_count,
  trials + baseline_trials AS baskets
FROM (
  SELECT
    links.*,
    sets.segment AS compared,
    sets.hits,
    subsets.hits AS trials,
    sets.baseline_hits,
    subsets.baseline_hits AS baseline_trials,
    CAST(sets.hits * subsets.baseline_hits - sets.baseline_hits * subsets.hits AS DOUBLE)
      / (subsets.hits * subsets.baseline_hits) AS difference
  FROM :links AS links
  JOIN :counts AS sets ON sets.id = links.id
  JOIN :counts AS subsets ON subsets.id = links.subset AND subsets.segment = sets.segment
  WHERE subsets.hits > 0 AND subsets.baseline_hits > 0
) AS shares
