-- The generators, with the empty set, whose closure is the items of every basket.
SELECT id, segment, baskets, count FROM :itemsets AS itemsets WHERE generator AND size <= :size
UNION ALL
SELECT id, id, baskets, baskets FROM :segments AS segments WHERE baskets >= min_count
