-- A candidate's count is the bits it has. But if a subset is no generator, the
-- candidate is none either, and its count is its ceiling (Bastide et al., 2000).
SELECT /*+ BROADCAST(candidates) */
  candidates.id,
  sum(bit_count(bits & family[candidates.sibling])) AS count
FROM (SELECT family, explode(family) AS (id, bits) FROM :families AS families) AS bitmaps
JOIN :candidates AS candidates ON candidates.parent = bitmaps.id AND needs_count
GROUP BY candidates.id
UNION ALL
SELECT id, ceiling FROM :candidates AS candidates WHERE NOT needs_count
