-- Every measure of an itemset, where n is the number of baskets.
SELECT
  -- Share of baskets that hold the itemset.
  count / n AS support,
  -- Lowest confidence of any rule made from the itemset.
  CAST(count AS DOUBLE) / commonest_count AS all_confidence,
  -- Support of its rarest item over that of its commonest.
  CAST(rarest_count AS DOUBLE) / commonest_count AS cross_support_ratio
FROM itemsets
