-- The changes, spelled out.
SELECT
  [[:by,]]
  [[:of_itemsets names.items,]]
  [[:of_rules antecedents.items AS antecedent, consequents.items AS consequent,]]
  hits AS count,
  CAST(hits AS DOUBLE) / trials AS :share,
  baseline_hits AS baseline_count,
  CAST(baseline_hits AS DOUBLE) / baseline_trials AS :baseline_share,
  difference,
  CASE
    WHEN baseline_hits = 0 THEN CAST('Infinity' AS DOUBLE)
    ELSE CAST(hits * baseline_trials AS DOUBLE) / (baseline_hits * trials)
  END AS ratio,
  fisher_p AS p_value[[, :codes]]
FROM :changes AS changes
JOIN :segments AS segments ON segments.id = changes.compared
[[:of_itemsets JOIN :names AS names ON names.id = changes.id]]
[[:of_rules JOIN :names AS antecedents ON antecedents.id = changes.subset
JOIN :names AS consequents ON consequents.id = changes.dropped]]
WHERE changes.id IN (SELECT id FROM :wanted AS wanted)
