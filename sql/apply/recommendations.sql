-- The recommendations, with each basket under its own name.
SELECT :basket, :columns
FROM :advice AS baskets
[[JOIN :segments AS segments ON segments.id = baskets.segment]]
