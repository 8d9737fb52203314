-- The items in a cell such as ['a', 'b'] or {a,b}.
SELECT CAST('[' || substr(trim(:cell), 2, length(trim(:cell)) - 2) || ']' AS TEXT[])
