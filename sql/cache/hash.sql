-- An expression: a hash of one more column.
hash(hash(:seed, :column))
