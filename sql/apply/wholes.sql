-- Both sides of each rule as one set.
SELECT DISTINCT 3 * rule + 2 AS id, rule, item
FROM :members AS members
