-- How many lines each item has.
SELECT :segment AS segment, item, count(*) AS count
FROM :lines AS lines
WHERE item IS NOT NULL
  AND CAST(item AS TEXT) NOT IN (:excluded)
GROUP BY :item
