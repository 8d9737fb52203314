-- The baskets that each item has been added in, and those less the ones taken away.
SELECT item AS id, count(CASE WHEN side = 1 THEN 1 END) AS added, sum(side) AS gain
FROM :positions AS positions
GROUP BY item
