-- One row for each item of each rule or itemset.
SELECT
  apriori_place AS place,
  apriori_segment AS segment,
  unnest(:items) AS item
FROM :rows AS numbered
