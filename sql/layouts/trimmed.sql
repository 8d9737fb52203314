-- Spaces around an item are no part of it.
SELECT :keys, list_transform(cells, lambda cell: nullif(trim(cell), '')) AS cells
FROM :rows AS given
