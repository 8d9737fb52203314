-- The frequent itemsets of every level.
SELECT levels.id, size, count, [[:generators generator, ]]segments.id AS segment, segments.baskets
FROM :levels AS levels
[[:segmented JOIN :segments AS segments ON segments.id = levels.segment]]
[[:whole CROSS JOIN :segments AS segments]]
[[:raised WHERE count >= segments.min_count]]
