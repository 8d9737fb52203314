-- A rule is a cell in the row of its antecedent and the column of its consequent.
SELECT apriori_place AS place, apriori_segment AS segment, antecedent AS y, consequent AS x
FROM :rows AS numbered
