-- The itemsets of the wanted lengths and items.
SELECT *
FROM :itemsets AS itemsets
WHERE TRUE
  [[AND size >= :min_length]]
  [[AND size <= :max_length]]
  [[AND id IN (SELECT id FROM :holding AS holding)]]
