-- The segments that are too small to mine.
SELECT :by
FROM :all AS segments
WHERE NOT EXISTS (SELECT 1 FROM :kept AS kept WHERE kept.id = segments.id)
ORDER BY :by
