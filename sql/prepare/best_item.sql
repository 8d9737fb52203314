-- The highest support of any item.
SELECT count, baskets
FROM (
  SELECT segment, count(*) AS count
  FROM (
    SELECT DISTINCT :segment AS segment, :tid, item
    FROM :lines AS lines
    WHERE item IS NOT NULL
      [[AND NOT (:is_excluded)]]
  ) AS once
  GROUP BY segment, item
) AS counts
JOIN :segments AS segments ON segments.id = counts.segment
ORDER BY CAST(count AS DOUBLE) / baskets DESC
LIMIT 1
