-- A value of a type that a script cannot see. Spark cannot drop a collation
-- without knowing the type, so text that has one stops the script.
SELECT CASE WHEN typeof(:value) RLIKE 'collate (?!UTF8_BINARY$)'
THEN raise_error('Write the script again with CAST(... AS STRING) around each collated column')
ELSE :value END
