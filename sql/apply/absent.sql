-- The rules' items that are in no basket, each with how many such there are.
SELECT item, count(*) OVER () AS absent
FROM :items AS items
WHERE segment > 0
GROUP BY item
HAVING max(count) = 0
ORDER BY item
LIMIT 5
