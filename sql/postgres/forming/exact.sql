-- A value of a type that a script cannot see. Text takes the collation "C", and
-- other types ignore it. No collation makes citext exact, so it stops the script.
SELECT COALESCE(CASE WHEN pg_typeof(:value) IS DISTINCT FROM (SELECT to_regtype('citext'))
OR CAST('Write the script again with CAST(... AS text) around each column of type '
|| pg_typeof(:value) AS boolean) THEN :value END, NULL COLLATE "C")
