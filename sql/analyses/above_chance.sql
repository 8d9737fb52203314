-- The rules whose sides meet more often than chance would give, by Dunning's
-- log-likelihood ratio, which chance takes past 10.83 once in a thousand times.
-- It sums observed * ln(observed / expected) over the four kinds of basket.
SELECT *
FROM (
  SELECT
    *,
    CAST(antecedent_count AS DOUBLE) / baskets AS with_left,
    CAST(greatest(baskets - antecedent_count, 1) AS DOUBLE) / baskets AS without_left,
    greatest(baskets - consequent_count, 1) AS without_right,
    antecedent_count - count AS left_only,
    consequent_count - count AS right_only,
    baskets - antecedent_count - consequent_count + count AS neither
  FROM :rules AS rules
  WHERE count * baskets > antecedent_count * consequent_count
) AS cells
WHERE 10.83 <= 2 * (
  count * ln(count / (with_left * consequent_count))
  + left_only * ln(greatest(left_only, 1) / (with_left * without_right))
  + right_only * ln(greatest(right_only, 1) / (without_left * consequent_count))
  + neither * ln(greatest(neither, 1) / (without_left * without_right))
)
