-- Number the rules, and find the baskets' segment of each: 0 if they have none such.
SELECT
  :columns,
  CAST(row_number() OVER () AS INTEGER) AS rule,
  coalesce(segments.id, 0) AS segment,
  coalesce(segments.baskets, 0) AS baskets
FROM :rules AS given
LEFT JOIN :segments AS segments ON :same_segment
