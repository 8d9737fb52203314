-- The extensions that were never counted, because a subset of theirs is no
-- generator. Each is as frequent as its rarest subset (Stumme et al., 2002).
SELECT subsets.id, below.item, least(level.count, min(below.count)) AS count, FALSE AS generator
FROM :level AS level
JOIN :subsets AS subsets ON subsets.id = level.id
JOIN :below AS below ON below.id = subsets.subset AND below.item <> subsets.dropped
WHERE level.id IN (
  SELECT subsets.id
  FROM :subsets AS subsets
  JOIN :below AS below ON below.id = subsets.subset
  WHERE NOT below.generator
)
GROUP BY subsets.id, below.item, level.count
HAVING count(*) = :size AND NOT bool_and(below.generator)
