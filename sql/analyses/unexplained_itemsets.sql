-- A subset explains a set's change if it moved the same way and, among the baskets
-- that hold it, the set's share is within z standard errors of the baseline's.
SELECT *
FROM :changes AS changes
WHERE NOT EXISTS (
  SELECT 1
  FROM (
    SELECT
      sets.compared,
      sets.id,
      sign(sets.difference) AS direction,
      CAST(sets.hits AS DOUBLE) AS k,
      CAST(subsets.hits AS DOUBLE) AS n,
      CAST(sets.baseline_hits AS DOUBLE) AS k0,
      CAST(subsets.baseline_hits AS DOUBLE) AS n0
    FROM :changes AS sets
    JOIN :links AS links ON links.id = sets.id
    JOIN :changes AS subsets ON subsets.compared = sets.compared AND subsets.id = links.subset
    WHERE sign(subsets.difference) = sign(sets.difference)
  ) AS given
  WHERE given.compared = changes.compared
    AND given.id = changes.id
    AND direction * (k * n0 - k0 * n)
      <= :z * sqrt((k + k0) * (n + n0 - k - k0) * n * n0 / (n + n0))
)
