-- The items in a cell such as ['a', 'b'] or {a,b}.
SELECT ARRAY(
  SELECT coalesce(found[1], found[2], found[3])
  FROM regexp_matches(
    substr(trim(:cell), 2, greatest(length(trim(:cell)) - 2, 0)),
    ' *(?:"([^"]*)"|''([^'']*)''|([^,"'' ][^,]*))', 'g'
  ) AS found
)
