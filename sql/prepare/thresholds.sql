-- The minimum support as a number of baskets, rounded up in whole numbers.
SELECT *, greatest((baskets * :numerator + :denominator - 1) // :denominator, :min_count) AS min_count
FROM :segments AS segments
[[:sets_aside WHERE baskets * :numerator > :denominator]]
