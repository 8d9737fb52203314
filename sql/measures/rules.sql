-- Every measure of a rule. Of n baskets, a hold the antecedent, c the consequent,
-- and ac both. Where a formula comes to 0 / 0, it takes its value for independence.
SELECT
  -- Share of baskets that hold both sides.
  ac / n AS support,
  -- Share of the antecedent's baskets that hold the consequent.
  ac / a AS confidence,
  -- Confidence over the consequent's support. 1 is independence.
  (ac * n) / (a * c) AS lift,
  -- Support minus the support expected under independence.
  (ac * n - a * c) / (n * n) AS leverage,
  -- Expected over observed failures of the rule. Infinite at confidence 1.
  CASE WHEN ac = a THEN CAST('Infinity' AS DOUBLE) ELSE (a * (n - c)) / (n * (a - ac)) END AS conviction,
  -- Baskets with both sides over baskets with either.
  ac / (a + c - ac) AS jaccard,
  -- Mean of the confidence in both directions.
  (ac * (a + c)) / (2 * a * c) AS kulczynski,
  -- Geometric mean of the confidence in both directions.
  sqrt((ac * ac) / (a * c)) AS cosine,
  -- Correlation of the two sides. 0 if a side is in every basket.
  CASE WHEN a = n OR c = n THEN 0 ELSE (ac * n - a * c) / sqrt(a * (n - a) * (c * (n - c))) END AS phi,
  -- Share of the gap from the consequent's support to 1 that the rule closes. 0 if there is none.
  CASE WHEN c = n THEN 0 ELSE (ac * n - a * c) / (a * (n - c)) END AS certainty,
  -- Odds of the consequent with the antecedent over those without. May be infinite.
  CASE
    WHEN ac * n = a * c THEN 1
    WHEN ac = a OR ac = c THEN CAST('Infinity' AS DOUBLE)
    ELSE (ac * (n - a - c + ac)) / ((a - ac) * (c - ac))
  END AS odds_ratio,
  -- How unequal the two sides' supports are, from 0 to 1.
  abs(a - c) / (a + c - ac) AS imbalance,
  -- Association from -1 to 1. 0 if a side is in every basket.
  CASE WHEN ac * n = a * c THEN 0 ELSE (ac * n - a * c) / greatest(ac * (n - a), a * (c - ac)) END AS zhangs_metric,
  -- Pearson's statistic, without continuity correction. 0 if a side is in every basket.
  CASE WHEN a = n OR c = n THEN 0 ELSE n * power(ac * n - a * c, 2) / (a * (n - a) * (c * (n - c))) END AS chi_squared,
  -- One-sided Fisher exact test, uncorrected. 0 below 1e-307.
  fisher_p AS p_value,
  -- Share of baskets with the consequent, with the antecedent over without. May be infinite.
  CASE
    WHEN a = n THEN 1
    WHEN ac = c THEN CAST('Infinity' AS DOUBLE)
    ELSE (ac * (n - a)) / (a * (c - ac))
  END AS relative_risk,
  -- The odds ratio on a scale from -1 to 1.
  CASE WHEN ac * n = a * c THEN 0 ELSE (ac * n - a * c) / (ac * (n - a - c + ac) + (a - ac) * (c - ac)) END AS yules_q,
  -- Cohen's agreement of the two sides beyond chance.
  CASE WHEN ac = n THEN 0 ELSE 2 * (ac * n - a * c) / (a * (n - c) + c * (n - a)) END AS kappa,
  -- Confidence minus the consequent's support.
  (ac * n - a * c) / (a * n) AS added_value,
  -- Confidence minus the best of any smaller antecedent, the empty one included.
  ac / a - greatest(general_confidence, c / n) AS improvement,
  -- Lower end of the 95% Wilson interval for confidence.
  (ac + 1.920729410347062 - 1.959963984540054 * sqrt(ac * (a - ac) / a + 0.960364705173531)) / (a + 3.841458820694124) AS confidence_low,
  -- Upper end of the 95% Wilson interval for confidence.
  least((ac + 1.920729410347062 + 1.959963984540054 * sqrt(ac * (a - ac) / a + 0.960364705173531)) / (a + 3.841458820694124), 1) AS confidence_high,
  -- Lower end of the 95% interval for lift, by the delta method on its logarithm.
  (ac * n) / (a * c) / exp(1.959963984540054 * sqrt(greatest(1 / ac - 1 / a - 1 / c - 1 / n + 2 * ac / (a * c), 0))) AS lift_low,
  -- Upper end of the 95% interval for lift, by the delta method on its logarithm.
  (ac * n) / (a * c) * exp(1.959963984540054 * sqrt(greatest(1 / ac - 1 / a - 1 / c - 1 / n + 2 * ac / (a * c), 0))) AS lift_high
FROM rules
