-- Number the items that are frequent in any segment, rarest first.
SELECT CAST(row_number() OVER (ORDER BY sum(count), code) AS INTEGER) AS id, code AS source_item
FROM :dictionary AS dictionary
GROUP BY code
