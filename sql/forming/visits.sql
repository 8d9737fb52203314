-- Each basket of each customer, at the time of its first line.
SELECT :key, min(time) AS time
FROM :lines AS lines
GROUP BY :key
