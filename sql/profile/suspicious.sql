-- The commonest few items of each doubtful sort, each with how many there are of it.
WITH spelled AS (
  SELECT item, count, lower(trim(CAST(item AS TEXT))) AS plain
  FROM :counts AS counts
),
judged AS (
  SELECT
    item,
    count,
    plain,
    CASE
      WHEN plain IN ('', '-', '?', 'n/a', '#n/a', 'na', 'nan', 'none', 'null', 'unknown')
        THEN 'placeholder'
      WHEN count(*) OVER (PARTITION BY plain) > 1 THEN 'variant'
      WHEN 10 * count >= 9 * CAST(:baskets AS BIGINT) AND count >= 10 THEN 'ubiquitous'
    END AS reason
  FROM spelled
)
SELECT reason, item, count, alike
FROM (
  SELECT
    *,
    count(*) OVER (PARTITION BY reason) AS alike,
    row_number() OVER (
      PARTITION BY reason
      ORDER BY CASE WHEN reason = 'variant' THEN plain ELSE '' END, count DESC, item
    ) AS place
  FROM judged
  WHERE reason IS NOT NULL
) AS ranked
WHERE place <= 6
ORDER BY reason, place
