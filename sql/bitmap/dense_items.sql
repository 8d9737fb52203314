-- Dense start: a bitmap for each item, with one bit for every basket.
SELECT item AS id, position // :width AS block, :pack AS bits
FROM (SELECT item, basket AS position FROM :transactions AS t) AS positions
WHERE item IN (SELECT parent FROM :pairs AS p UNION ALL SELECT last FROM :pairs AS p)
GROUP BY item, position // :width
