-- The cache, with one more row that says what was counted.
SELECT CAST(NULL AS TEXT) AS apriori_sql_cache, counts.* FROM :rows AS counts
UNION ALL
SELECT :about, :nulls
