-- The items in one delimited cell.
SELECT string_to_array(:cell, :separator)
