-- The rules that stay significant once corrected for all the tests of their segment.
WITH ranked AS (
  SELECT
    rules.*,
    row_number() OVER (PARTITION BY segment ORDER BY fisher_p) AS place,
    count(*) OVER (PARTITION BY segment) AS tests
  FROM :rules AS rules
),
adjusted AS (
  SELECT
    ranked.*,
    CASE :correction
      WHEN 'holm' THEN
        max(fisher_p * (tests - place + 1)) OVER (PARTITION BY segment ORDER BY place)
      WHEN 'bh' THEN
        min(fisher_p * tests / place) OVER (PARTITION BY segment ORDER BY place DESC)
      WHEN 'bonferroni' THEN fisher_p * tests
      ELSE fisher_p
    END AS adjusted_p
  FROM ranked
)
-- The margin covers rounding in the logarithms, so a p-value equal to alpha passes.
SELECT * FROM adjusted WHERE adjusted_p <= CAST(:alpha AS DOUBLE) * (1 + 1e-9)
