-- The size of this level, and how many sets its join will make. Also the most items
-- that each join one parent and lose no basket: all their combinations are frequent.
SELECT
  :counted AS counted,
  :frequent AS frequent,
  CAST(coalesce(sum(siblings * (siblings - 1) // 2), 0) AS BIGINT) AS joined,
  coalesce(max(lossless), 0) AS lossless
FROM (
  SELECT
    count(*) AS siblings,
    count(CASE
      WHEN count = parent_count
        [[:rising AND count = (SELECT max(count) FROM :level AS level) -- no search rises above these]]
      THEN 1
    END) AS lossless
  FROM :level AS level
  GROUP BY parent
) AS families
