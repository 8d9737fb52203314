-- The sets that are one item smaller than each. The empty set is 0.
SELECT sets.id, coalesce(smaller.same_as, 0) AS subset, item.same_as AS dropped
FROM :subsets AS subsets
JOIN :sets AS sets ON sets.id = subsets.id AND sets.id = sets.same_as
JOIN :sets AS item ON item.id = subsets.dropped
LEFT JOIN :sets AS smaller ON smaller.id = subsets.subset
