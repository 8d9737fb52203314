-- How many baskets there are of each size, and how many of their lines repeat an item.
SELECT size, count(*) AS baskets, sum(repeats) AS repeats
FROM (
  SELECT count(item) AS size, sum(CASE WHEN item IS NULL THEN 0 ELSE lines - 1 END) AS repeats
  FROM :sample AS studied
  GROUP BY :tid
) AS baskets
GROUP BY size
