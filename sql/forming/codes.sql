-- Two codes for each item: in the first basket of a pair, and in the next.
SELECT CAST(row_number() OVER (ORDER BY is_next, item) AS INTEGER) AS code, item, is_next
FROM (SELECT DISTINCT item FROM :lines AS lines WHERE item IS NOT NULL) AS items
CROSS JOIN (SELECT FALSE AS is_next UNION ALL SELECT TRUE) AS sides
