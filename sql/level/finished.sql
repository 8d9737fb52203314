-- Stop with an error, rather than cut the result, if the script has too few levels.
SELECT *
FROM :itemsets AS itemsets
WHERE (
  SELECT CAST(max('Longer itemsets may be frequent. Write the script again with '
    || '--levels above ' || :levels || '. Stopped at itemset ' || id) AS INTEGER)
  FROM :joined AS joined
) IS NULL
