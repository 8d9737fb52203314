-- An expression: the bytes that a file spells as text, such as \x00ab.
CAST(:text AS BLOB)
