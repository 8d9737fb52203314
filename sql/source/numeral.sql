-- An expression: a number's text with no exponent and no zeros at the end of
-- its fraction. Any other text stays as it is.
CASE
  WHEN regexp_matches(:text, '^-?[1-9](([.][0-9]{1,17})?[eE][+]?[01]?[0-9]|([.][0-9]{1,9})?[eE]-0?[1-9])$')
    THEN rtrim(rtrim(CAST(CAST(:text AS DECIMAL(38, 18)) AS TEXT), '0'), '.')
  WHEN regexp_matches(:text, '^-0([.]0*)?$') THEN '0'
  WHEN regexp_matches(:text, '^-?[0-9]+[.][0-9]*$') THEN rtrim(rtrim(:text, '0'), '.')
  ELSE :text
END
