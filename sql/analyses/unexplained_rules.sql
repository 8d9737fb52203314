-- A rule with one antecedent item less explains a rule's change if it moved the same
-- way, and at most z standard errors less. With no antecedent, it is the consequent.
SELECT *
FROM :changes AS changes
WHERE NOT EXISTS (
  SELECT 1
  FROM (
    SELECT
      rules.compared,
      rules.id,
      rules.dropped,
      abs(rules.difference) - abs(general.difference) AS excess,
      CAST(rules.hits + rules.baseline_hits AS DOUBLE) AS k,
      CAST(rules.trials AS DOUBLE) AS n,
      CAST(rules.baseline_trials AS DOUBLE) AS n0
    FROM :changes AS rules
    JOIN :links AS links ON links.id = rules.id
    JOIN :changes AS general
      ON general.compared = rules.compared
      AND general.id = links.subset
      AND general.dropped = rules.dropped
    WHERE sign(general.difference) = sign(rules.difference)
  ) AS given
  WHERE given.compared = changes.compared
    AND given.id = changes.id
    AND given.dropped = changes.dropped
    AND excess <= :z * sqrt(k * (n + n0 - k) / (n * n0 * (n + n0)))
)
