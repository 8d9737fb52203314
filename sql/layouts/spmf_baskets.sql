-- The baskets of an SPMF file. Other lines are comments and metadata.
SELECT
  CASE
    WHEN regexp_matches(line, ':|-[12]( |$)')
      THEN error('The SPMF file holds sequences or utilities, not plain baskets: ' || left(line, 60))
    ELSE string_split(replace(line, chr(9), ' '), ' ')
  END AS cells
FROM :file AS file
WHERE regexp_matches(line, '^\s*[^#%@\s]')
