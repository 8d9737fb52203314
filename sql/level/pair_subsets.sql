-- The subsets of a pair are its two items.
SELECT id, last AS dropped, parent AS subset, parent_count AS count FROM :pairs AS pair
UNION ALL
SELECT pair.id, pair.parent, single.id, single.count
FROM :pairs AS pair JOIN :level AS single ON single.id = pair.last
