-- The lines of the baskets that hold a required item. An item that is rare
-- among these can be in no wanted itemset.
SELECT *
FROM :lines AS lines
WHERE EXISTS (
  SELECT 1
  FROM :lines AS required
  WHERE :is_required AND :same_basket
)
