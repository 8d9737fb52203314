-- The items of an Orange basket, without their quantities. One of which there are none is absent.
SELECT
  list_transform(cells, lambda cell: regexp_replace(cell, '^.*= *0[.0]* *$|= *[0-9.]+ *$', '')) AS cells
FROM :lines AS lines
