-- The counts of each set's rarest and commonest items.
SELECT members.id, min(level.count) AS rarest_count, max(level.count) AS commonest_count
FROM :members AS members
JOIN :level AS level ON level.id = members.item
GROUP BY members.id
