-- Whether every one of the rules' text cells is a JSON array, in which numbers
-- have no quotes. Python's lists only look like JSON.
SELECT
  bool_and(cell LIKE '[%') AS in_json,
  bool_or(cell LIKE '%"%') AS quoted,
  bool_or(cell LIKE '[''%') AS in_python
FROM (
  SELECT :antecedent AS cell FROM :rules AS rules
  UNION ALL
  SELECT :consequent AS cell FROM :rules AS rules
) AS cells
