DO $install$
DECLARE
  body text := $body$
#variable_conflict use_column
BEGIN
:steps
RETURN QUERY
:result;
:cleanup
END
$body$;
BEGIN
-- The result's columns have the types of the source's. This finds them, and reads no row.
CREATE TEMP TABLE _ap_columns AS
:columns
WITH NO DATA;

EXECUTE format(
  'CREATE OR REPLACE FUNCTION %s(min_support numeric[[:rules , min_confidence numeric]]) RETURNS TABLE (%s)
   LANGUAGE plpgsql %s AS %L',
  :name_text,
  (
    SELECT string_agg(format('%I %s', attname, format_type(atttypid, NULL)), ', ' ORDER BY attnum)
    FROM pg_attribute WHERE attrelid = CAST('_ap_columns' AS regclass) AND attnum > 0
  ),
  :settings,
  body
);
DROP TABLE _ap_columns;
END
$install$
