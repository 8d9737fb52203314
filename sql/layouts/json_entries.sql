-- The entries of a JSON object that holds a basket under each tid.
SELECT entry.key AS tid, entry.value AS items
FROM (
  SELECT unnest(map_entries(CAST(json AS MAP(TEXT, TEXT[])))) AS entry FROM :file AS file
) AS entries
