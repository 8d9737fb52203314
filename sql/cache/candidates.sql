-- The candidates that may be frequent: those in the cache, and those joined from two busy sets.
SELECT c.id, single.segment, c.parent, c.sibling, c.last, cache.id AS stored, cache.count
FROM :candidates AS c
JOIN :below AS parent ON parent.id = c.parent
JOIN :below AS sibling ON sibling.id = c.sibling
JOIN :singles AS single ON single.id = c.last
LEFT JOIN :cache AS cache ON cache.size = :size AND cache.subset = parent.stored AND cache.dropped = single.stored
WHERE cache.id IS NOT NULL OR (parent.is_busy AND sibling.is_busy)
