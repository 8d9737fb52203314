-- The file's cells, trimmed, without rows of empty cells or repeats of the header.
SELECT
  :cells
FROM :file AS file
WHERE
  CASE WHEN ascii(:first) BETWEEN 33 AND 126 THEN true ELSE regexp_matches(concat(:all), '[^\s\x{a0}]') END
  [[AND CASE WHEN :header THEN false ELSE true END]]
