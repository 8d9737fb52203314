EXPLAIN (ANALYZE) :statement
