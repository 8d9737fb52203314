-- Dense start: a bitmap for each item, with one bit for every basket.
SELECT item AS id, position >> :shift AS block, :pack AS bits
FROM (SELECT item, basket AS position FROM :transactions AS t) AS positions
GROUP BY item, position >> :shift
