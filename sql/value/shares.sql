-- What each item of a set brings in, over the baskets that hold the whole set.
SELECT covers.id, members.item, sum(amounts.value) AS value
FROM :covers AS covers
JOIN :members AS members ON members.id = covers.id
JOIN :amounts AS amounts ON amounts.basket = covers.basket AND amounts.item = members.item
WHERE covers.id IN (SELECT id FROM :wanted AS wanted)
GROUP BY covers.id, members.item
