-- Whether a row of the long layout is a total or a note: it has a label where its tid would be,
-- and the label stands among codes, or beside no item.
SELECT CASE
  WHEN :item IS NULL THEN
    :total OR regexp_matches(:tid, '(?i) total$')
    [[:coded OR NOT regexp_matches(:tid, '^[^ ]*[0-9]')]]
  WHEN length(:tid) < 20 AND :total THEN [[:coded true OR]] regexp_full_match(:item, '[0-9.,]+')
END
