-- The items in one delimited cell.
SELECT string_split(:cell, :separator)
