-- An expression: the items in a cell, which is a JSON array or a list with commas.
CASE
  WHEN ltrim(:cell) LIKE '[%' THEN ARRAY(SELECT json_array_elements_text(CAST(:cell AS JSON)))
  ELSE ARRAY(
    SELECT CASE WHEN part[1] LIKE '"%' THEN CAST(part[1] AS JSON) #>> '{}' ELSE trim(part[1]) END
    FROM regexp_matches(:cell, E'"(?:[^"\\\\]|\\\\.)*"|[^, ][^,]*', 'g') AS part
  )
END
