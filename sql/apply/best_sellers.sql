-- Each segment's items, from the one in most baskets down.
SELECT
  items.segment,
  row_number() OVER (PARTITION BY items.segment ORDER BY items.count DESC, items.item) AS place,
  :name AS item,
  items.item AS item_code
FROM :items AS items
[[LEFT JOIN :labels AS labels ON labels.item = :code]]
[[WHERE NOT (:is_excluded)]]
