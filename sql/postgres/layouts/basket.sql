-- A line for each item of each basket. A basket with none keeps one line, so that it counts.
SELECT :keys, held.item
FROM :rows AS given
LEFT JOIN LATERAL unnest(cells) AS held (item) ON held.item IS NOT NULL
