-- The rules with Fisher's test. No baskets with both sides, or more, is a certainty.
SELECT * FROM :tested AS tested
UNION ALL
SELECT *, CAST(1 AS DOUBLE) AS fisher_p FROM :rules AS rules WHERE count = 0
