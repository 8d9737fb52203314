-- The items behind their codes.
SELECT :kept, codes.item, codes.is_next
FROM :coded AS coded
JOIN :codes AS codes ON codes.code = coded.item
