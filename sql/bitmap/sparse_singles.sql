-- Count each item by the numbers it used.
SELECT item AS id, CAST(max(position) + 1 AS BIGINT) AS count
FROM :positions AS positions
GROUP BY item
