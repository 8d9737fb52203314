-- An expression: a hash of one more column. A hash of the whole row takes twice as long.
[[:integer hashint8extended(coalesce(:column, 0), :seed # coalesce(:column, -1))]][[:other hashtextextended(coalesce('=' || CAST(:column AS text), '') COLLATE "C", :seed)]]
