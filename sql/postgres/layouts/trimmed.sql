-- Spaces around an item are no part of it.
SELECT :keys, ARRAY(SELECT nullif(trim(cell), '') FROM unnest(cells) AS cell) AS cells
FROM :rows AS given
