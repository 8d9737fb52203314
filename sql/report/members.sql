-- One row for each item of each rule or itemset.
SELECT
  apriori_place AS place,
  apriori_segment AS segment,
  array_length(:items) AS size,
  unnest(:items) AS item
FROM :rows AS numbered
