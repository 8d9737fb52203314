-- Whether a row of the long layout is a total or a note: it has a label where its tid would be,
-- and the label stands among codes, beside no item, or beside a count among names.
SELECT CASE
  WHEN :item IS NULL THEN
    :total OR :subtotal
    [[:coded OR NOT regexp_matches(:tid, '^[^ ]*[0-9]')]]
  [[WHEN :counts regexp_full_match(:item, '[0-9.,]+') AND NOT regexp_matches(:tid, '[0-9]') THEN true]]
  [[WHEN :coded :subtotal THEN regexp_full_match(:item, '[0-9.,]+')]]
  WHEN length(:tid) < 20 AND :total THEN [[:coded true OR]] regexp_full_match(:item, '[0-9.,]+')
END
