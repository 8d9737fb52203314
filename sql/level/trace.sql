-- Each joined set by name: whether it was counted and, if frequent, its count.
SELECT named.items, candidates.last IS NOT NULL AS counted, level.count
FROM (
  SELECT parent, last, array_agg(items.item ORDER BY items.item) AS items
  FROM (
    SELECT parent, last, last AS member FROM :joined AS joined
    UNION ALL
    SELECT parent, last, members.item
    FROM :joined AS joined
    JOIN :members AS members ON members.id = joined.parent
  ) AS spelled
  JOIN :items AS items ON items.id = spelled.member
  GROUP BY parent, last
) AS named
LEFT JOIN :candidates AS candidates
  ON candidates.parent = named.parent AND candidates.last = named.last
LEFT JOIN :level AS level ON level.parent = named.parent AND level.last = named.last
ORDER BY named.items
