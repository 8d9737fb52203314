-- Tids that look like the label of a row that is no basket.
WITH tids AS MATERIALIZED (
  SELECT tid, regexp_matches(tid, '^[^ ]*[0-9][^ ]*$|^[0-9][-0-9/.:+ ]*$|^[-a-f]{6,}$') AS is_code
  FROM (SELECT DISTINCT :name AS tid FROM :lines AS lines) AS tids
)
SELECT 'tid' AS kind, tid FROM tids WHERE tid IN (:placeholders)
UNION ALL
SELECT 'label', tid FROM tids
WHERE
  regexp_full_match(lower(tid), :summary)
  [[:pivot OR (NOT is_code AND (SELECT count_if(NOT is_code) <= least(3, count(*) / 2.5) FROM tids))]]
ORDER BY ALL
