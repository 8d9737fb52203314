-- A value of a type that a script cannot see. Text loses its collation on the
-- way through another type, so that it compares by its bytes. The rest is untouched.
SELECT replace_type(replace_type(:value, NULL::TEXT, NULL::VARIANT),
NULL::VARIANT, NULL::TEXT COLLATE "C")
