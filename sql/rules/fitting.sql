-- The lowest count at which the rules fit the budget, however confident they are.
SELECT max(count) + 1
FROM (
  SELECT count, sum(sum(:splits)) OVER (ORDER BY count DESC) AS rules
  FROM :itemsets AS itemsets
  WHERE size > 1
  GROUP BY count
) AS running
WHERE rules > :budget
