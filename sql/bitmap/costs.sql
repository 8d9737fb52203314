-- The shape of the data, from which the driver estimates the cost of each start.
SELECT *
FROM (
  SELECT
    coalesce(max(size), 0) AS longest,
    CAST(coalesce(sum(size), 0) AS BIGINT) AS lines,
    CAST(coalesce(sum(size * (size - 1) // 2), 0) AS BIGINT) AS pairs
  FROM (SELECT CAST(array_length(items) AS BIGINT) AS size FROM :baskets AS baskets) AS sizes
) AS in_baskets
CROSS JOIN (
  SELECT
    coalesce(max(last_id), 0) AS last_id,
    coalesce(max(items), 0) AS most_items,
    CAST(coalesce(sum(items * (items - 1) // 2), 0) AS BIGINT) AS candidates,
    coalesce(max(baskets), 0) AS most_baskets,
    max(min_count) AS highest_min_count
  FROM (
    SELECT segment, count(*) AS items, max(id) AS last_id FROM :items AS items GROUP BY segment
  ) AS catalogues
  JOIN :segments AS segments ON segments.id = catalogues.segment
) AS in_segments
