-- The file's cells, without rows of empty ones. An error has the file read from a clean copy.
SELECT
  :cells
FROM :file AS file
WHERE
  CASE
    [[WHEN :header THEN error('A CSV line repeats the header.')]]
    WHEN ascii(:first) BETWEEN 36 AND 126 AND ascii(:first) <> 96 THEN true
    [[WHEN regexp_matches(:first, :comment) THEN error('A CSV line is a comment.')]]
    ELSE regexp_matches(concat(:all), '[^\s\x{a0}]')
  END
