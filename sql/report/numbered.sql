-- Number the rows, best first, and their segments.
SELECT
  result.*,
  row_number() OVER (ORDER BY :best) AS apriori_place,
  0
    [[+ dense_rank() OVER (ORDER BY :by)]]
    AS apriori_segment
FROM :rows AS result
