-- What passed the sieve, and how much work it leaves for either start.
SELECT
  CAST(coalesce(sum(cells), 0) AS DOUBLE) AS pairs,
  CAST(coalesce(sum(count), 0) AS DOUBLE) AS positions,
  CAST(coalesce(sum(cells * (cells - 1) / 2), 0) AS DOUBLE) AS triples,
  CAST(coalesce(sum(cells * (cells - 1) / 2 * count), 0) AS DOUBLE) AS triple_bits
FROM (SELECT item, CAST(count(*) AS DOUBLE) AS cells FROM :sieve AS sieve GROUP BY item) AS passed
JOIN :level AS level ON level.id = passed.item
