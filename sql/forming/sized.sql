-- The lines of the baskets that are not too large.
SELECT *
FROM :lines AS lines
WHERE NOT EXISTS (SELECT 1 FROM :oversized AS oversized WHERE :same_basket)
