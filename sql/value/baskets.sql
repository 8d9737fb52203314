-- Each basket as the set of its items that are in a wanted set.
SELECT basket, list(DISTINCT item) AS items
FROM :amounts AS amounts
WHERE item IN (SELECT item FROM :members AS members)
GROUP BY basket
