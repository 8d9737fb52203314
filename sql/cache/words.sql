-- The words of a set are the AND of those of the two sets that were joined to make it.
SELECT a.id, a.word, a.bits & b.bits AS bits
FROM (
  SELECT sets.id, sets.sibling, words.word, words.bits
  FROM :sets AS sets
  JOIN :words AS words ON words.id = sets.parent
) AS a
JOIN :words AS b ON b.id = a.sibling AND b.word = a.word
WHERE (a.bits & b.bits) <> 0
