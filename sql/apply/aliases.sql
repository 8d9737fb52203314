-- Other names that rules may have for an item. Labels depend on the rows they were
-- read from: which name is an item's commonest, and whether another item shares it.
SELECT alias AS item, min(labels.name) AS name, count(*) AS meanings
FROM (
  SELECT item, name AS alias FROM :given AS given
  UNION
  SELECT item, name || ' (' || item || ')' FROM :given AS given
) AS aliases
JOIN :labels AS labels ON labels.item = aliases.item
WHERE NOT EXISTS (SELECT 1 FROM :labels AS l WHERE l.name = aliases.alias)
  AND NOT EXISTS (SELECT 1 FROM :labels AS l WHERE l.item = aliases.alias)
GROUP BY alias
