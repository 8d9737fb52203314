-- A basket that was in the table already takes its old number.
UPDATE :table AS added
SET tid = earlier.tid
FROM (SELECT DISTINCT tid, :keys FROM :table WHERE tid <= :last) AS earlier
WHERE added.tid > :last AND :same_basket
