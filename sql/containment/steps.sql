-- Each set as a path of steps, one for each item, rarest first.
SELECT
  CAST(row_number() OVER (ORDER BY id, item) AS INTEGER) AS step,
  id,
  item,
  row_number() OVER (PARTITION BY id ORDER BY item) AS depth,
  count(*) OVER (PARTITION BY id) AS size
FROM :members AS members
