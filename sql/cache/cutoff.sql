-- The cut-off: the latest time that leaves enough lines open, so that late rows may join them.
SELECT CAST(max(time) AS TEXT) AS cutoff
FROM (
  SELECT time, sum(count(*)) OVER (ORDER BY time DESC) AS open
  FROM :lines AS lines
  WHERE time IS NOT NULL
  GROUP BY time
) AS times
WHERE open >= :open
