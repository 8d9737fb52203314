-- Each item of each basket, once. A NULL item keeps an empty basket in the count.
SELECT
  :tid AS tid,
  item
  [[, :kept]]
  [[, sum(:value) AS value]]
FROM :lines AS lines
GROUP BY :keys, item
ORDER BY :keys, item
