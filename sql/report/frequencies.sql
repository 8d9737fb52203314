-- How many baskets hold each item, from level 1: the commonest items of each
-- segment, and every item that the page mentions. With --next, in the first
-- basket of each pair.
WITH counted AS (
  SELECT
    [[:by,]]
    items.segment,
    dictionary.item,
    dictionary.count,
    CAST(dictionary.count AS DOUBLE) / segments.baskets AS support,
    row_number() OVER (
      PARTITION BY items.segment ORDER BY dictionary.count DESC, dictionary.item
    ) AS turn
  FROM :dictionary AS dictionary
  JOIN :items AS items ON items.id = dictionary.id
  JOIN :segments AS segments ON segments.id = items.segment
  [[WHERE items.item IN (SELECT code FROM :codes AS codes WHERE NOT is_next)]]
),
wanted AS (
  SELECT *
  FROM counted
  WHERE turn <= :commonest OR item IN (SELECT item FROM :members AS members)
  ORDER BY turn, count DESC, segment
  LIMIT :most
)
SELECT
  [[:by,]]
  item,
  count,
  support
FROM wanted
ORDER BY count DESC, segment, turn
