-- The frequent itemsets of every level.
SELECT levels.id, size, count, [[:generators generator, ]][[:segmented segment, baskets]]
  [[:whole 1 AS segment, (SELECT baskets FROM :segments AS s) AS baskets]]
FROM :levels AS levels
[[:segmented JOIN :segments AS segments ON segments.id = levels.segment]]
[[:raised WHERE count >= :min_count]]
