-- An expression: the bytes that a file spells as text, such as \x00ab.
(
  SELECT coalesce(string_agg(
    CASE WHEN length(part[1]) = 1 THEN convert_to(part[1], 'UTF8') ELSE CAST(part[1] AS bytea) END,
    '' ORDER BY place
  ), CAST(left(:text, 0) AS bytea))
  FROM regexp_matches(:text, E'\\\\x..|.', 'g') WITH ORDINALITY AS parts (part, place)
)
