-- Stop with an error, rather than cut the result, if the script has too few levels.
SELECT *
FROM :itemsets AS itemsets
WHERE (
  SELECT assert_true(count(*) = 0, 'Longer itemsets may be frequent. Write the script again with '
    || '--levels above ' || :levels || '.')
  FROM :joined AS joined
) IS NULL
