-- A basket is the first of one pair and the second of another. A pair has the
-- number of its first basket and the time of its second. The tid breaks a tie.
WITH neighbours AS (
  SELECT
    :key,
    basket,
    time,
    lag(basket) OVER history AS previous_basket,
    lag(time) OVER history AS previous_time,
    lead(time) OVER history AS next_time
  FROM :visits AS visits
  WHERE customer IS NOT NULL AND time IS NOT NULL
  WINDOW history AS (PARTITION BY :owner ORDER BY time, :tid)
)
SELECT :key, basket AS pair, next_time AS time, FALSE AS is_next
FROM neighbours
WHERE next_time IS NOT NULL
  [[AND next_time <= time + :within]]
UNION ALL
SELECT :key, previous_basket, time, TRUE
FROM neighbours
WHERE previous_time IS NOT NULL
  [[AND time <= previous_time + :within]]
