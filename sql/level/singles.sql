-- L1. A set is its `parent` plus its `last` item; an item's parent is the empty set.
SELECT
  items.id, items.segment AS parent, items.id AS last, counts.count,
  [[:segmented items.segment,]]
  [[:generators counts.count < segments.baskets AS generator,]]
  segments.baskets AS parent_count
FROM :counts AS counts
JOIN :items AS items ON items.id = counts.id
JOIN :segments AS segments ON segments.id = items.segment AND counts.count >= segments.min_count
