-- The thresholds in billionths, so that every comparison is of whole numbers.
SELECT
  [[:rules CAST(floor(CAST(min_confidence AS DECIMAL(20, 12)) * 1000000000) AS BIGINT) AS confidence,]]
  CASE
    WHEN min_support > 0 AND min_support <= 1 [[:rules AND min_confidence BETWEEN 0 AND 1]]
      THEN CAST(floor(CAST(min_support AS DECIMAL(20, 12)) * 1000000000) AS BIGINT)
    ELSE CAST('The thresholds are shares up to 1, such as 0.01. The support is '
      || coalesce(CAST(min_support AS TEXT), 'NULL') AS BIGINT)
  END AS support
