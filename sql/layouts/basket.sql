-- A line for each item of each basket. A basket with none keeps one line, so that it counts.
SELECT :keys, unnest(CASE WHEN len(items) > 0 THEN items ELSE [NULL] END) AS item
FROM (
  SELECT :keys, list_filter(cells, lambda cell: cell IS NOT NULL) AS items
  FROM :rows AS given
) AS baskets
