-- Count the pairs of items that share a basket.
SELECT a.item AS parent, b.item AS last, count(*) AS count
FROM :transactions AS a
JOIN :transactions AS b ON b.basket = a.basket AND a.item < b.item
GROUP BY a.item, b.item
