-- L1: the frequent items. An itemset is its parent plus its last item, and the
-- parent of a single item is the empty set of its segment.
SELECT
  items.id,
  items.segment AS parent,
  items.id AS last,
  items.segment,
  counts.count,
  segments.baskets AS parent_count,
  counts.count < segments.baskets AS generator
FROM :counts AS counts
JOIN :items AS items ON items.id = counts.id
JOIN :segments AS segments ON segments.id = items.segment
WHERE counts.count >= segments.min_count
