-- The lines of a table, which must each have all their cells.
SELECT cells
FROM :lines AS lines
WHERE
  CASE
    WHEN len(cells) < :width OR trim(array_to_string(cells[(:width + 1):], '')) <> ''
      THEN error('A CSV line has too few or too many cells.')
    ELSE true
  END
