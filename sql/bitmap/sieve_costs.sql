-- What passed the sieve, and how much work it leaves for either start.
SELECT
  CAST(coalesce(sum(cells), 0) AS DOUBLE) AS pairs,
  CAST(coalesce(sum(lines), 0) AS DOUBLE) AS positions,
  CAST(coalesce(sum(cells * (cells - 1) / 2), 0) AS DOUBLE) AS triples,
  CAST(coalesce(sum(cells * (cells - 1) / 2 * lines), 0) AS DOUBLE) AS triple_bits
FROM (SELECT item, CAST(count(*) AS DOUBLE) AS cells FROM :sieve AS sieve GROUP BY item) AS passed
JOIN :items AS items ON items.id = passed.item
