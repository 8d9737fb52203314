-- Look up each subset that is one item smaller. `subset` is NULL where it is not frequent.
SELECT id, last AS dropped, parent AS subset, parent_count AS count[[:generators , parent_generator AS generator]]
FROM :joined AS joined
UNION ALL
SELECT joined.id, below.dropped, level.id, level.count[[:generators , level.generator]]
FROM :joined AS joined
JOIN :subsets AS below ON below.id = joined.parent
LEFT JOIN :level AS level ON level.parent = below.subset AND level.last = joined.last
