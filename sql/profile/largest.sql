-- The largest baskets above a size, each with how many there are above it.
SELECT :named, count(DISTINCT lines.item) AS size, count(*) OVER () AS baskets
FROM :lines AS lines
JOIN :baskets AS baskets ON :same_basket
WHERE baskets.lines > :size
GROUP BY :named
HAVING count(DISTINCT lines.item) > :size
ORDER BY size DESC, :named
LIMIT 5
