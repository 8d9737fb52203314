-- Join: two frequent sets that differ only in their last item make a candidate.
SELECT
  CAST((SELECT max(id) FROM :numbered AS n) + row_number() OVER () AS INTEGER) AS id,
  [[:segmented a.segment,]]
  [[:generators a.generator AS parent_generator,]]
  a.id AS parent, b.id AS sibling, b.last, a.count AS parent_count
FROM :level AS a
JOIN :level AS b ON b.parent = a.parent AND a.last < b.last
