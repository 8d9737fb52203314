-- The count in a given place from the top.
SELECT count FROM :sets AS sets ORDER BY count DESC LIMIT 1 OFFSET :skip
