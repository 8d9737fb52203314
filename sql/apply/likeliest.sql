-- Of the items that share a name, the one on most lines.
SELECT name, item
FROM (
  SELECT
    meanings.name,
    meanings.item,
    row_number() OVER (
      PARTITION BY meanings.name ORDER BY coalesce(sum(counts.count), 0) DESC, meanings.item
    ) AS place
  FROM :meanings AS meanings
  LEFT JOIN :counts AS counts ON :code = meanings.item
  GROUP BY meanings.name, meanings.item
) AS ranked
WHERE place = 1
