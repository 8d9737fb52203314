-- The lines of each pair of consecutive baskets, as one basket of codes.
SELECT
  roles.pair AS tid_1,
  codes.code AS item,
  roles.time,
  [[:has_origin CAST(roles.is_next AS TEXT) || CAST(lines.origin AS TEXT) AS origin,]]
  :kept
FROM :lines AS lines
JOIN :roles AS roles ON :same_basket
LEFT JOIN :codes AS codes ON codes.item = lines.item AND codes.is_next = roles.is_next
