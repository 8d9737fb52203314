-- Number the rules' items, rarest in the baskets first, and pair each with the
-- item as the baskets spell it.
SELECT
  CAST(row_number() OVER (ORDER BY coalesce(counts.count, 0), wanted.segment, wanted.item) AS INTEGER) AS id,
  wanted.segment,
  wanted.item,
  counts.item AS source_item,
  coalesce(counts.count, 0) AS count
FROM (SELECT DISTINCT segment, item FROM :sides AS sides) AS wanted
LEFT JOIN :counts AS counts ON counts.segment = wanted.segment AND :same_item
