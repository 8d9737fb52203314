-- Each candidate's stored count, if it has one.
SELECT c.id, single.segment, c.parent, c.sibling, c.last, cache.id AS stored, cache.count
FROM :candidates AS c
JOIN :below AS below ON below.id = c.parent
JOIN :singles AS single ON single.id = c.last
LEFT JOIN :cache AS cache ON cache.size = :size AND cache.subset = below.stored AND cache.dropped = single.stored
