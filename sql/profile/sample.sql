-- The items of the baskets that are studied closely, each with its lines. If
-- those are a sample, a hash picks them: whole, and the same every time. It is
-- taken twice, or the sampled tids would crowd one end of every later hash table.
SELECT :tid, item, count(*) AS lines
FROM :lines AS lines
[[WHERE (hash(hash(:tid)) & 1048575) < :slots]]
GROUP BY :tid, item
