-- The rules whose antecedent is all in the first basket.
SELECT *
FROM :rules AS rules
WHERE NOT EXISTS (
  SELECT 1
  FROM :members AS members
  JOIN :later AS later ON later.id = members.item
  WHERE members.id = :antecedent
)
