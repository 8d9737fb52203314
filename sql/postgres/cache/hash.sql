-- An expression: the hash of a column, seeded by that of the columns before it. A hash of the
-- whole row takes twice as long.
[[:integer hashint8extended(coalesce(:column, 0), :seed # coalesce(:column, -1))]][[:other hashtextextended(coalesce('=' || CAST(:column AS text), '') COLLATE "C", :seed)]]
