-- The names that an SPMF file gives its items.
SELECT trim(split_part(line, '=', 2)) AS item, trim(regexp_replace(line, '^@ITEM=[^=]*=', '')) AS name
FROM :file AS file
WHERE regexp_matches(line, '^@ITEM=[^=]*=\s*\S')
