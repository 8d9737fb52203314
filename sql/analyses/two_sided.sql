-- A share may have moved either way, so the smaller tail counts twice.
SELECT
  segment, compared, id, subset, dropped, hits, trials, baseline_hits, baseline_trials, difference,
  least(2 * fisher_p, 1) AS fisher_p
FROM :tested AS tested
