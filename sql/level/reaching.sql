-- The itemsets that reach a higher support too.
SELECT itemsets.*
FROM :itemsets AS itemsets
JOIN :segments AS segments ON segments.id = itemsets.segment AND itemsets.count >= segments.min_count
