-- Items that suggest a misread file, by what they suggest.
WITH items AS MATERIALIZED (
  SELECT
    item,
    count(*) AS n,
    rank() OVER (ORDER BY count(*) DESC) AS place,
    regexp_full_match(item, '.*[{([][^]})]*') AS opens,
    regexp_full_match(item, '[^[{(]*[]})]+') AS closes,
    regexp_full_match(item, '''.*''|".*"|\[.*,.*\]|\{.*,.*\}') AS enclosed
  FROM :lines AS lines
  WHERE item IS NOT NULL
  GROUP BY item
)
SELECT 'placeholder' AS kind, item FROM items WHERE place <= 10 AND n > 1 AND item IN (:placeholders)
UNION ALL
SELECT 'total', item FROM items
WHERE n > 1 AND n >= 0.9 * :baskets AND regexp_full_match(lower(item), :total)
UNION ALL
SELECT 'comment', unnest(list(item)) FROM items
WHERE :ragged AND regexp_matches(item, '^(#|%|//)[^0-9]')
HAVING count(*) <= 10 AND sum(n) <= :baskets / 2
UNION ALL
SELECT 'list', min(item) FILTER (opens OR enclosed) FROM items
HAVING
  least(coalesce(sum(n) FILTER (opens), 0), coalesce(sum(n) FILTER (closes), 0)) > sum(n) / 100
  OR count(*) FILTER (enclosed) > greatest(1, count(*) / 2)
ORDER BY ALL
