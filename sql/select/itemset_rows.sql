-- The itemsets with their measures.
SELECT
  [[:by,]]
  names.items, size, count,
  :measures
FROM (SELECT *, CAST(baskets AS DOUBLE) AS n FROM :itemsets AS itemsets) AS itemsets
JOIN :names AS names ON names.id = itemsets.id
[[JOIN :extremes AS extremes ON extremes.id = itemsets.id]]
[[JOIN :segments AS segments ON segments.id = itemsets.segment]]
