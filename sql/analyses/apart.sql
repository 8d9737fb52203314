-- The pairs that meet at most half as often as chance would give. For Fisher's
-- test, each is put as a rule: from one item to the absence of the other.
SELECT
  alike.one,
  alike.other,
  alike.similarity,
  a.segment,
  a.count - coalesce(together.count, 0) AS count,
  a.count AS antecedent_count,
  a.baskets - b.count AS consequent_count,
  a.baskets
FROM :alike AS alike
JOIN :singles AS a ON a.id = alike.one
JOIN :singles AS b ON b.id = alike.other
JOIN :ends AS ends ON ends.id = alike.id
LEFT JOIN :counts AS together ON together.id = ends.node
WHERE 2 * coalesce(together.count, 0) * a.baskets <= a.count * b.count
