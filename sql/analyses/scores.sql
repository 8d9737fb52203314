-- For one method and each segment: the baskets that got any item, and those that got the hidden one.
SELECT
  [[:by,]]
  :method AS method,
  segments.baskets,
  coalesce(scored.served, 0) AS served,
  CAST(coalesce(scored.hits, 0) AS DOUBLE) AS ac,
  CAST(segments.baskets AS DOUBLE) AS a
FROM :segments AS segments
LEFT JOIN (
  SELECT
    :segment AS id,
    count(CASE WHEN lines.rank = 1 THEN 1 END) AS served,
    count(CASE WHEN :advised = :hidden THEN 1 END) AS hits
  FROM :advice AS lines
  JOIN :answers AS answers ON :same_basket
  [[:segmented GROUP BY lines.segment]]
) AS scored ON scored.id = segments.id
WHERE segments.baskets > 0
