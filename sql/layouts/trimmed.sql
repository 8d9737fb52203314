-- Spaces around an item are no part of it. Most have none, which is quicker to see than to trim.
SELECT
  :keys,
  list_transform(cells, lambda cell: CASE
    WHEN cell < '!' OR cell LIKE '% ' OR bit_length(cell) > 8 * length(cell) THEN nullif(trim(cell), '')
    ELSE cell
  END) AS cells
FROM :rows AS given
