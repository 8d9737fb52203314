-- Each itemset with its value, in which a line counts once.
SELECT itemsets.*, totals.value
FROM :itemsets AS itemsets
JOIN (
  SELECT id, sum(value) AS value
  FROM (SELECT id, max(value) AS value FROM :shares AS shares GROUP BY id, origin) AS once
  GROUP BY id
) AS totals ON totals.id = itemsets.id
