-- Count the baskets that hold each candidate.
SELECT id, count(*) AS count FROM :covers AS covers GROUP BY id
