-- The transactions with the amount of each item, repeated lines summed.
SELECT numbers.basket, items.id AS item, :origin AS origin, coalesce(sum(lines.value), 0) AS value
FROM :lines AS lines
JOIN :items AS items
  ON items.item = lines.item
  [[AND items.segment = :segment]]
JOIN :numbers AS numbers ON :same_basket
GROUP BY numbers.basket, items.id, :origin
