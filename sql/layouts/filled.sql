-- An empty cell takes the value above it.
SELECT * REPLACE (:filled)
FROM :rows AS given
WINDOW above AS ([[PARTITION BY :tid]] ORDER BY _ap_place ROWS UNBOUNDED PRECEDING)
