-- Each joined set by name, and its fate. A pruned set is `infrequent_without` one of its items.
WITH spelled AS (
  SELECT parent, last, items.item
  FROM (
    SELECT parent, last, last AS member FROM :joined AS joined
    UNION ALL
    SELECT parent, last, members.item
    FROM :joined AS joined
    JOIN :members AS members ON members.id = joined.parent
  ) AS coded
  JOIN :items AS items ON items.id = coded.member
),
[[recounted AS (
  -- The run keeps no count that falls short. Of few baskets, they are quickly taken again.
  SELECT parent, last, count(*) AS count
  FROM (
    SELECT parent, last
    FROM spelled JOIN :lines AS lines ON lines.item = spelled.item
    GROUP BY parent, last, :tid
    HAVING count(DISTINCT spelled.item) = :size
  ) AS covers
  GROUP BY parent, last
),]]
[[pruned AS (
  SELECT parent, last, array_agg(items.item ORDER BY items.item) AS infrequent_without
  FROM :joined AS joined
  JOIN :subsets AS subsets ON subsets.id = joined.id AND subsets.subset IS NULL
  JOIN :items AS items ON items.id = subsets.dropped
  GROUP BY parent, last
),]]
named AS (
  SELECT parent, last, array_agg(item ORDER BY item) AS items FROM spelled GROUP BY parent, last
)
SELECT
  named.items,
  level.count IS NOT NULL AS frequent,
  coalesce(level.count, [[:recount recounted.count, 0, ]]NULL) AS count
  [[:prunes , pruned.infrequent_without]]
FROM named
LEFT JOIN :level AS level ON level.parent = named.parent AND level.last = named.last
[[:recount LEFT JOIN recounted ON recounted.parent = named.parent AND recounted.last = named.last]]
[[:prunes LEFT JOIN pruned ON pruned.parent = named.parent AND pruned.last = named.last]]
ORDER BY named.items
