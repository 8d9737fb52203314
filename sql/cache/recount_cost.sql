-- How many sets are unproven, and about how many rows their recount joins.
SELECT count(DISTINCT unproven.id) AS sets, CAST(coalesce(sum(items.lines), 0) AS BIGINT) AS cost
FROM :unproven AS unproven
JOIN :items AS items ON items.id = unproven.rarest
