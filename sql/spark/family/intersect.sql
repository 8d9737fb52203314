-- The bitmap of a set is the AND of the two sets that were joined to make it. Sets
-- with one parent share a row, so the next join finds both of its sides there.
SELECT /*+ BROADCAST(parents) */
  map_from_entries(filter(
    transform(children, child -> (child.id, bits & family[child.sibling] AS bits)),
    child -> child.bits <> 0
  )) AS family
FROM (SELECT family, explode(family) AS (id, bits) FROM :families AS families) AS bitmaps
JOIN (
  SELECT parent, collect_list((id, sibling)) AS children FROM :sets AS sets GROUP BY parent
) AS parents ON parents.parent = bitmaps.id
