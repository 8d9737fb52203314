-- Closed sets: the distinct closures. One is maximal if any further item costs too much.
SELECT min(generators.id) AS id, segment, baskets, count, CAST(array_length(closure) AS INTEGER) AS size
FROM :generators AS generators
JOIN (
  SELECT id, array_agg(item ORDER BY item) AS closure FROM :members AS members GROUP BY id
) AS closures ON closures.id = generators.id
[[WHERE NOT EXISTS (SELECT 1 FROM :growing AS e WHERE e.id = generators.id AND e.count < generators.count)]]
GROUP BY segment, baskets, count, closure
