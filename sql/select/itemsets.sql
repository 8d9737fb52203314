-- The frequent itemsets of every level.
SELECT levels.*, segments.baskets
FROM :levels AS levels
JOIN :segments AS segments ON segments.id = levels.segment
WHERE levels.count >= segments.min_count
