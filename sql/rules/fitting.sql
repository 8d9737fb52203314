-- The lowest count, if there is one, at which the rules fit the budget however confident they are.
SELECT count
FROM (
  SELECT count, sum(sum(:splits)) OVER (ORDER BY count DESC) AS rules
  FROM :itemsets AS itemsets
  WHERE size > 1
  GROUP BY count
) AS running
WHERE rules <= :budget
ORDER BY count
LIMIT 1
