-- Each segment's baskets, distinct items and lines.
SELECT :named, baskets.baskets, items.items, items.lines
FROM (
  SELECT :by, count(*) AS baskets
  FROM (SELECT :by, :tid FROM :lines AS lines GROUP BY :by, :tid) AS each_basket
  GROUP BY :by
) AS baskets
JOIN (
  SELECT :by, count(item) AS items, sum(lines) AS lines
  FROM (SELECT :by, item, count(*) AS lines FROM :lines AS lines GROUP BY :by, item) AS each_item
  GROUP BY :by
) AS items ON :same_segment
