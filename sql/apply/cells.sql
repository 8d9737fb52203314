-- Whether every item in the rules' text cells is written as a whole number, and
-- whether every cell is a JSON array, where that means it is one. Python's lists
-- only look like JSON.
SELECT
  bool_and(regexp_matches(cell, '^\[?( ?(0|-?[1-9][0-9]{0,17})(,|\]?$))+$')) AS numerals,
  bool_and(cell LIKE '[%') AS in_json,
  bool_or(cell LIKE '[''%') AS in_python
FROM (
  SELECT :antecedent AS cell FROM :rules AS rules
  UNION ALL
  SELECT :consequent AS cell FROM :rules AS rules
) AS cells
