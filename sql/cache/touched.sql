-- All the lines of each basket that has gained a line since the cut-off, or lost one to the window.
SELECT :key, item, time
FROM :lines AS lines
WHERE EXISTS (
  SELECT 1
  FROM (
    SELECT :key FROM :lines AS lines WHERE time >= :cutoff OR time IS NULL
    [[UNION ALL SELECT :key FROM :gone AS gone]]
  ) AS changed
  WHERE :same_basket
)
