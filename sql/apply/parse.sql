-- An expression: the items in a cell, which is a JSON array or a list with commas.
CASE
  -- As JSON, long decimals would lose digits.
  WHEN regexp_matches(:cell, '^\[[-0-9., ]+\]$') THEN regexp_extract_all(:cell, '[-0-9.]+')
  WHEN ltrim(:cell) LIKE '[%' THEN CAST(CAST(:cell AS JSON) AS TEXT[])
  ELSE list_transform(
    regexp_extract_all(:cell, '"(?:[^"\\]|\\.)*"|[^, ][^,]*'),
    lambda part: CASE WHEN part LIKE '"%' THEN json_extract_string(part, '$') ELSE trim(part) END
  )
END
