-- The counts of the items in given places from the top.
SELECT place, count
FROM (
  SELECT count, row_number() OVER (ORDER BY count DESC) AS place FROM :counts AS counts
) AS ranked
WHERE place IN (:places)
