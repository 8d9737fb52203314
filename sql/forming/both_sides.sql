-- The rules' items, once for this basket and once for the next.
SELECT
  CASE WHEN sides.is_next THEN -items.id ELSE items.id END AS id,
  items.segment,
  items.item,
  items.code,
  [[:single CASE WHEN NOT sides.is_next THEN items.source_item END AS source_item,]]
  [[:paired codes.code AS source_item,]]
  CASE WHEN sides.is_next THEN 0 ELSE items.count END AS count
FROM :items AS items
CROSS JOIN (SELECT FALSE AS is_next UNION ALL SELECT TRUE) AS sides
[[LEFT JOIN :codes AS codes ON codes.item = items.source_item AND codes.is_next = sides.is_next]]
