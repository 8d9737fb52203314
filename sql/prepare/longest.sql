-- The basket with the most lines.
SELECT :tid FROM :lines AS lines GROUP BY :tid ORDER BY count(*) DESC LIMIT 1
