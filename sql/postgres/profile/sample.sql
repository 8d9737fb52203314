-- The items of the baskets that are studied closely, each with its lines. If
-- those are a sample, a hash picks them: whole, and the same every time.
SELECT :tid, item, count(*) AS lines
FROM :lines AS lines
[[WHERE (hashtext(CAST(ROW(:tid) AS TEXT)) & 1048575) < :slots]]
GROUP BY :tid, item
