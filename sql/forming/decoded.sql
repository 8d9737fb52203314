-- The items behind their codes.
SELECT items.id, items.segment, codes.item, codes.is_next
FROM :items AS items
JOIN :codes AS codes ON codes.code = items.item
