-- The basket that was given, as lines.
SELECT
  [[:by,]]
  1 AS tid_1,
  :item AS item
FROM (SELECT unnest([:items]) AS item) AS basket
[[CROSS JOIN :segments AS segments]]
