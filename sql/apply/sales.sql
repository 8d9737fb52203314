-- How many baskets hold each item. A category above the items is not for sale.
SELECT segments.id AS segment, lines.item, lines.count
FROM (
  SELECT [[:by,]] item, count(*) AS count
  FROM (SELECT DISTINCT [[:by,]] :tid, item FROM :lines AS lines) AS once
  WHERE item IS NOT NULL
    [[AND item NOT IN (SELECT ancestor FROM :ancestors AS ancestors)]]
  GROUP BY [[:by,]] item
) AS lines
JOIN :segments AS segments ON :same_segment
