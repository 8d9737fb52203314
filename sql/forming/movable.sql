-- Only an item of the next basket moves to the consequent.
SELECT *
FROM :subsets AS subsets
WHERE dropped IN (SELECT id FROM :later AS later)
