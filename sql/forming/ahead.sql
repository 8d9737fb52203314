-- In a consequent, an item has the negative of its id: it is in the next basket.
SELECT id, rule, CASE WHEN id = 3 * rule THEN item ELSE -item END AS item
FROM :members AS members
