-- Count the baskets that hold each candidate. But if a subset is no generator, the
-- candidate is none either, and its count is its ceiling (Bastide et al., 2000).
SELECT id, count(*) AS count
FROM :covers AS covers
GROUP BY id
UNION ALL
SELECT id, ceiling FROM :candidates AS candidates WHERE NOT needs_count
