-- Each line that is not blank, as an array of cells. An error has the file read from a clean copy.
SELECT cells
FROM (
  SELECT
    CASE
      [[WHEN regexp_matches(line, :comment) THEN error('A CSV line is a comment.')]]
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
) AS split
[[WHERE CASE WHEN :header THEN error('A CSV line repeats the header.') ELSE true END]]
