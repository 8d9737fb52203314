-- What each item of a set brings in, over the baskets that hold the whole set.
-- Two categories have a share with one origin if the same lines are under both.
SELECT members.id, members.item, amounts.origin, sum(amounts.value) AS value
FROM :covers AS covers
JOIN :ends AS ends ON ends.node = covers.id
JOIN :members AS members ON members.id = ends.id
JOIN :amounts AS amounts ON amounts.basket = covers.basket AND amounts.item = members.item
GROUP BY members.id, members.item, amounts.origin
