-- How many lines each item has. NULL, which is no item, gets a row too.
SELECT item, count(*) AS lines
FROM :lines AS lines
GROUP BY item
