-- A candidate's count is the bits it has. But if a subset is no generator, the
-- candidate is none either, and its count is its ceiling (Bastide et al., 2000).
SELECT id, CAST(sum(bit_count(bits)) AS BIGINT) AS count
FROM :intersections AS intersections
GROUP BY id
UNION ALL
SELECT id, ceiling FROM :candidates AS candidates WHERE NOT needs_count
