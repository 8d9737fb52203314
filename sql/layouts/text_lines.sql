-- Each line of the file that is not blank, as an array of its cells.
SELECT
  CASE
    WHEN NOT contains(line, '"') THEN string_split(line, :delimiter)
    ELSE list_transform(
      regexp_extract_all(line || :delimiter, :cell, 1),
      lambda cell: CASE
        WHEN NOT starts_with(ltrim(cell), '"') THEN cell
        WHEN regexp_full_match(cell, ' *"([^"]|"")*" *') THEN replace(trim(cell)[2:-2], '""', '"')
        ELSE error('A CSV line has an unclosed quote.')
      END
    )
  END AS cells
FROM (SELECT :line AS line FROM :file AS file) AS lines
WHERE NOT regexp_full_match(line, :blank)
