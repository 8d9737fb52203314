-- An expression: the hash of these columns. Hashed once, a sum could miss two values that swap rows.
hash(hash(:columns))
