-- Any rule that has an item on both sides.
SELECT rule FROM :members AS members GROUP BY rule, item HAVING count(*) > 1 LIMIT 1
