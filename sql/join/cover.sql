-- The baskets that hold each set: those of its parent that hold its last item too.
SELECT sets.id, parents.basket
FROM :sets AS sets
JOIN :covers AS parents ON parents.id = sets.parent
JOIN :transactions AS t ON t.basket = parents.basket AND t.item = sets.last
