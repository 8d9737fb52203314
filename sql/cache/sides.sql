-- Each touched basket twice: as it is, to be added, and as it was counted, to be taken away.
SELECT 1 AS side, :key, item FROM :touched AS touched[[ WHERE time < :until]]
UNION ALL
SELECT -1, :key, item FROM :touched AS touched WHERE time < :cutoff
[[UNION ALL SELECT -1, :key, item FROM :gone AS gone]]
