-- An expression: the items in a cell, which is a JSON array or a list with commas.
CASE
  WHEN ltrim(:cell) LIKE '[%' THEN from_json(:cell, 'ARRAY<STRING>', map('mode', 'FAILFAST'))
  ELSE transform(
    regexp_extract_all(:cell, r'"(?:[^"\\]|\\.)*+"|[^, ][^,]*', 0),
    part -> CASE WHEN part LIKE '"%' THEN get_json_object(part, '$') ELSE trim(part) END
  )
END
