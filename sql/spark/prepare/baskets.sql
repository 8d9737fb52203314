-- Each basket as a sorted set of item ids. This is the one shuffle of the lines.
SELECT items
FROM (
  SELECT /*+ BROADCAST(items) */ sort_array(array_distinct(collect_list(items.id))) AS items
  FROM :lines AS lines
  JOIN :items AS items
    ON items.item = lines.item
    [[AND items.segment = :segment]]
  GROUP BY :basket
) AS baskets
[[SORT BY items[0] -- keeps the baskets of each :segment together]]
