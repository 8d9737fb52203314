-- An expression: the items in a cell, which is a JSON array or a list with commas.
CASE
  WHEN ltrim(:cell) LIKE '[%' THEN CAST(CAST(:cell AS JSON) AS TEXT[])
  ELSE list_transform(
    regexp_extract_all(:cell, '"(?:[^"\\]|\\.)*"|[^, ][^,]*'),
    lambda part: CASE WHEN part LIKE '"%' THEN json_extract_string(part, '$') ELSE trim(part) END
  )
END
