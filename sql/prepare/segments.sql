-- Count the baskets: one row for each segment, or one row in all.
SELECT [[:by, ]]CAST(row_number() OVER (ORDER BY count(*) DESC) AS INTEGER) AS id, count(*) AS baskets
FROM (SELECT :basket FROM :lines AS lines GROUP BY :basket) AS baskets
[[GROUP BY :by]]
