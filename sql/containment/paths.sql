-- One level of the prefix tree: sets that start alike share a node, which is
-- named after the first of their steps.
SELECT
  steps.id,
  steps.size,
  min(steps.step) OVER (PARTITION BY :branch) AS node,
  :parent AS parent,
  steps.item AS last
FROM :steps AS steps
[[JOIN :above AS above ON above.id = steps.id]]
WHERE steps.depth = :depth
