-- Each tested pair with its own counts again, once for either item.
SELECT
  CASE WHEN way = 1 THEN one ELSE other END AS antecedent_id,
  CASE WHEN way = 1 THEN other ELSE one END AS consequent_id,
  segment,
  antecedent_count - count AS count,
  antecedent_count,
  baskets - consequent_count AS consequent_count,
  baskets,
  similarity,
  fisher_p
FROM :tested AS tested
CROSS JOIN (VALUES (1), (2)) AS ways (way)
