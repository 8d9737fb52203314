-- How many lines each item has. Repeats count, so no frequent item is missed.
SELECT :segment AS segment, item, count(*) AS count FROM :lines AS lines
WHERE item IS NOT NULL[[ AND NOT (:is_excluded)]] GROUP BY :item
