-- The items in a cell such as ['a', 'b'] or {a,b}. NumPy writes [1 2], and JSON escapes letters.
SELECT list_transform(
  regexp_extract_all(
    regexp_replace(trim(:cell), '^(set)?[{([]+|[]})]$', '', 'g'),
    CASE
      WHEN regexp_full_match(:cell, '.[0-9. ]*.') THEN '[0-9.]+'
      ELSE '"([^"\\]|\\.)*"|''([^''\\]|\\.)*''|[^,;|"'' ][^,;|' || :separator || ']*'
    END
  ),
  lambda found: CASE
    WHEN NOT regexp_matches(found, '^["'']') THEN nullif(found, 'NULL')
    WHEN json_valid(found) THEN json_extract_string(found, '$')
    ELSE regexp_replace(found[2:-2], '\\(.)', '\1', 'g')
  END
)
