-- The closure of a generator: its own items, and each item that costs it no basket.
SELECT subsets.id, subsets.dropped AS item
FROM :subsets AS subsets
JOIN :generators AS generators ON generators.id = subsets.id
UNION ALL
SELECT extensions.id, extensions.item
FROM :extensions AS extensions
JOIN :generators AS generators
  ON generators.id = extensions.id AND generators.count = extensions.count
