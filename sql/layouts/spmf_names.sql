-- The names that an SPMF file gives its items.
SELECT trim(split_part(line, '=', 2)) AS item, trim(regexp_replace(line, '^@ITEM=[^=]*=', '')) AS name
FROM read_csv(
  :file, auto_detect = false, header = false, delim = '', quote = '', escape = '',
  strict_mode = false, columns = {'line': 'TEXT'}
)
WHERE regexp_matches(line, '^@ITEM=[^=]*=\s*\S')
