-- Each segment numbers its own itemsets. Here a set takes its lowest id in any of them.
SELECT names.id, min(names.id) OVER (PARTITION BY names.items) AS same_as
FROM :names AS names
JOIN :itemsets AS itemsets ON itemsets.id = names.id
