-- Each itemset with its value.
SELECT itemsets.*, totals.value
FROM :itemsets AS itemsets
JOIN (SELECT id, sum(value) AS value FROM :shares AS shares GROUP BY id) AS totals
  ON totals.id = itemsets.id
