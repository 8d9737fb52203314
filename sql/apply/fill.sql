-- The best sellers that fill each short list. A basket turns down those that it
-- holds or was advised, so it need look only so many places further.
WITH taken AS (
  SELECT :key, :item AS code, 0 AS advised FROM :lines AS lines
  [[UNION ALL
  SELECT :key, :code, 1 FROM :advice AS advice]]
),
short_lists AS (
  SELECT :key, CAST(sum(advised) AS INTEGER) AS listed, count(*) AS refused
  FROM taken
  GROUP BY :key
  HAVING sum(advised) < :top
),
places AS (
  SELECT
    :key,
    :segment AS in_segment,
    listed,
    unnest(generate_series(1, CAST(least(:top - listed + refused, last_place) AS INTEGER))) AS place
  FROM short_lists
  CROSS JOIN (SELECT coalesce(max(place), 1) AS last_place FROM :popular AS popular) AS ends
),
offered AS (
  SELECT lines.*, popular.item, popular.item_code
  FROM places AS lines
  JOIN :popular AS popular ON popular.segment = lines.in_segment AND popular.place = lines.place
  WHERE NOT EXISTS (SELECT 1 FROM taken WHERE :same_basket AND taken.code = :code)
)
SELECT :key, rank, item, item_code
FROM (
  SELECT *, listed + row_number() OVER (PARTITION BY :key ORDER BY place) AS rank FROM offered
) AS ranked
WHERE rank <= :top
