-- Each line with the time that its basket ended, so that a split cuts no basket in two.
SELECT :columns, max(time) OVER (PARTITION BY :basket) AS ended
FROM :lines AS lines
