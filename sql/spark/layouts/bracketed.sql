-- The items in a cell such as ['a', 'b'] or {a,b}.
SELECT transform(
  regexp_extract_all(
    substr(trim(:cell), 2, length(trim(:cell)) - 2), ' *("[^"]*"|\'[^\']*\'|[^,"\' ][^,]*)'
  ),
  found -> regexp_replace(found, '(?s)^["\'](.*).$', '$1')
)
