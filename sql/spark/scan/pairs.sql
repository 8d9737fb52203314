-- Count the pairs of items that share a basket.
SELECT parent, last, count(*) AS count
FROM (SELECT id AS parent, explode(rest) AS last FROM :covers AS covers) AS pairs
GROUP BY parent, last
