-- The baskets that reach each node: those of its parent that hold its item too.
SELECT nodes.id, reached.basket
FROM (
  SELECT covers.id AS parent, covers.basket, unnest(baskets.items) AS item
  FROM :covers AS covers
  JOIN :baskets AS baskets ON baskets.basket = covers.basket
  WHERE covers.id IN (SELECT parent FROM :nodes AS nodes)
) AS reached
JOIN :nodes AS nodes ON nodes.parent = reached.parent AND nodes.last = reached.item
