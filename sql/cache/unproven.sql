-- The items of the sets that their bound does not rule out.
SELECT id, item, min(item) OVER (PARTITION BY id) AS rarest
FROM (
  SELECT id, last AS item FROM :counts AS counts WHERE is_bound
  [[UNION ALL
  SELECT counts.id, members.item
  FROM :counts AS counts
  JOIN :members AS members ON members.id = counts.parent
  WHERE counts.is_bound]]
) AS spelled
