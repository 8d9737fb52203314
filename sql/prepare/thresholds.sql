-- The minimum support as a number of baskets, rounded up in whole numbers.
SELECT *
FROM (
  SELECT
    segments.*,
    greatest((baskets * :numerator + :denominator - 1) // :denominator, :min_count) AS min_count
  FROM :segments AS segments
) AS thresholds
[[WHERE min_count >= :smallest]]
