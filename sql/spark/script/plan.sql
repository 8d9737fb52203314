EXPLAIN :statement
