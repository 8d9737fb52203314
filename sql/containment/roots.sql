-- The baskets that hold the first item of each path.
SELECT nodes.id, t.basket
FROM :transactions AS t
JOIN :nodes AS nodes ON nodes.last = t.item
