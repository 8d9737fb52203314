-- Every item that a generator can add and stay frequent, as far as it was counted.
SELECT subsets.subset AS id, subsets.dropped AS item, above.count, above.generator
FROM :subsets AS subsets
JOIN :above AS above ON above.id = subsets.id
