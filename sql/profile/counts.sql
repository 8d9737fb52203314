-- How many baskets hold each item: its lines, less the share of them that are
-- repeats in the sample. Exact when the sample is everything.
SELECT
  items.item,
  least(CAST(round(items.lines * coalesce(seen.unrepeated, 1)) AS BIGINT), :baskets) AS count
FROM :items AS items
LEFT JOIN (
  SELECT item, CAST(count(*) AS DOUBLE) / CAST(sum(lines) AS DOUBLE) AS unrepeated
  FROM :sample AS studied
  GROUP BY item
) AS seen ON seen.item = items.item
WHERE items.item IS NOT NULL
