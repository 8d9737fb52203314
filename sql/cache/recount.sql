-- Count the unproven sets in all the baskets, starting from each one's rarest item.
WITH held AS (
  SELECT DISTINCT :basket, items.id AS item
  FROM :lines AS lines
  JOIN :items AS items ON items.item = lines.item[[ AND items.segment = :segment]]
  WHERE items.id IN (SELECT item FROM :unproven AS unproven)
)
SELECT sets.id, sets.parent, sets.last, count(*) AS count
FROM (
  SELECT unproven.id
  FROM :unproven AS unproven
  JOIN held AS rarest ON rarest.item = unproven.rarest
  JOIN held AS lines ON lines.item = unproven.item AND :same_basket
  GROUP BY unproven.id, :basket
  HAVING count(*) = :size
) AS covers
JOIN :counts AS sets ON sets.id = covers.id
GROUP BY sets.id, sets.parent, sets.last
