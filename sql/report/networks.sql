-- The rows of each network: one of everything (segment -1), one for each segment, and
-- one around each item. The best rows are often one itemset split in every way, so
-- those go first that are the best of at least one of their items.
WITH members AS (
  SELECT * FROM :members AS members WHERE size > 1
),
scopes AS (
  SELECT segment, item AS focus, place FROM members
  UNION ALL
  SELECT segment, NULL, place FROM members GROUP BY segment, place
  UNION ALL
  SELECT -1, NULL, place FROM members GROUP BY place
),
turns AS (
  SELECT
    scopes.*,
    members.size,
    row_number() OVER (
      PARTITION BY scopes.segment, scopes.focus, members.item ORDER BY scopes.place
    ) AS turn
  FROM scopes
  JOIN members ON members.place = scopes.place
),
candidates AS (
  SELECT segment, focus, place, size, CASE WHEN min(turn) = 1 THEN 0 ELSE 1 END AS repeats
  FROM turns
  GROUP BY segment, focus, place, size
),
filled AS (
  SELECT
    *,
    row_number() OVER (PARTITION BY segment, focus ORDER BY repeats, place) AS position,
    sum(size) OVER (PARTITION BY segment, focus ORDER BY repeats, place) AS links,
    min(place) OVER (PARTITION BY segment, focus) AS best
  FROM candidates
),
networks AS (
  SELECT
    *,
    dense_rank() OVER (
      ORDER BY CASE WHEN focus IS NULL THEN 0 ELSE 1 END, best, segment, focus
    ) AS network
  FROM filled
  -- Repeats only fill out a network that would be nearly bare.
  WHERE position = 1 OR links <= CASE WHEN repeats = 1 THEN 20 WHEN focus IS NULL THEN 56 ELSE 36 END
)
SELECT segment, focus, place, repeats
FROM networks
WHERE network <= :networks
ORDER BY network, position
