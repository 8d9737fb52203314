-- ==== Read the source ========================================================

-- The normalized (tid, item) relation that every later step reads.
DROP TABLE IF EXISTS _ap_lines;

CREATE TABLE _ap_lines AS
SELECT
  `tid` AS tid_1,
  `item` AS item
FROM `transactions` AS source
WHERE
  `tid` IS NOT NULL;

-- ==== Encode the baskets =====================================================

-- Count the baskets: one row for each segment, or one row in all.
DROP TABLE IF EXISTS _ap_segments;

CREATE TABLE _ap_segments AS
SELECT
  CAST(row_number() OVER (ORDER BY count(*) DESC) AS INT) AS id,
  count(*) AS baskets
FROM (
  SELECT
    tid_1
  FROM _ap_lines AS lines
  GROUP BY
    tid_1
) AS baskets;

-- The minimum support as a number of baskets, rounded up in whole numbers.
DROP TABLE IF EXISTS _ap_thresholds;

CREATE TABLE _ap_thresholds AS
SELECT
  *
FROM (
  SELECT
    segments.*,
    greatest((
      baskets * 1 + 100 - 1
    ) DIV 100, 1) AS min_count
  FROM _ap_segments AS segments
) AS thresholds;

-- Number the items that may be frequent, rarest first. Repeats are still
-- counted here, so no frequent item is missed.
DROP TABLE IF EXISTS _ap_items;

CREATE TABLE _ap_items AS
SELECT
  CAST((
    SELECT
      max(id)
    FROM _ap_thresholds AS s
  ) + row_number() OVER (ORDER BY segment, count, item) AS INT) AS id,
  segment,
  item,
  count AS lines
FROM (
  -- How many lines each item has.
  SELECT
    1 AS segment,
    item,
    count(*) AS count
  FROM _ap_lines AS lines
  WHERE
    NOT item IS NULL
  GROUP BY
    item
) AS counts
JOIN _ap_thresholds AS segments
  ON segments.id = counts.segment
WHERE
  counts.count >= segments.min_count;

-- Give each basket a number. Each partition counts on from a start of its own.
DROP TABLE IF EXISTS _ap_baskets;

CREATE TABLE _ap_baskets AS
SELECT monotonically_increasing_id() AS basket, unnumbered.*
FROM (
  -- Each basket as a sorted set of item ids. This is the one shuffle of the lines.
  SELECT items
  FROM (
    SELECT /*+ BROADCAST(items) */ sort_array(array_distinct(collect_list(items.id))) AS items
    FROM _ap_lines AS lines
    JOIN _ap_items AS items
      ON items.item = lines.item
    GROUP BY lines.tid_1
  ) AS baskets
) AS unnumbered;

-- ==== Level 1 ================================================================

-- The transactions in integers, each item once in a basket.
DROP TABLE IF EXISTS _ap_transactions;

CREATE TABLE _ap_transactions AS
SELECT DISTINCT
  basket,
  item
FROM (
  -- One (basket, item) a row.
  SELECT
    basket,
    explode(items) AS item
  FROM _ap_baskets AS baskets
) AS t;

-- L1: the frequent items. An itemset is its parent plus its last item, and the
-- parent of a single item is the empty set of its segment.
DROP TABLE IF EXISTS _ap_level_1;

CREATE TABLE _ap_level_1 AS
SELECT
  items.id,
  items.segment AS parent,
  items.id AS last,
  items.segment,
  counts.count,
  segments.baskets AS parent_count,
  counts.count < segments.baskets AS generator
FROM (
  -- Count the baskets that hold each candidate.
  SELECT
    id,
    count(*) AS count
  FROM (
    SELECT
      item AS id, basket
    FROM _ap_transactions AS result
  ) AS covers
  GROUP BY
    id
) AS counts
JOIN _ap_items AS items
  ON items.id = counts.id
JOIN _ap_thresholds AS segments
  ON segments.id = items.segment
WHERE
  counts.count >= segments.min_count;

-- Without its item, a single item is the empty set.
DROP TABLE IF EXISTS _ap_subsets_1;

CREATE TABLE _ap_subsets_1 AS
SELECT
  id,
  last AS dropped,
  parent AS subset,
  parent_count AS count
FROM _ap_level_1 AS level;

-- ==== Level 2 ================================================================

-- L2: the frequent pairs. C2 is every pair from L1 and nothing can be pruned,
-- so it is counted without being stored.
DROP TABLE IF EXISTS _ap_level_2;

CREATE TABLE _ap_level_2 AS
SELECT
  CAST((
    SELECT
      max(id)
    FROM _ap_items AS n
  ) + row_number() OVER (ORDER BY NULL) AS INT) AS id,
  a.id AS parent,
  b.id AS sibling,
  b.id AS last,
  a.segment,
  counts.count,
  a.count AS parent_count,
  counts.count < least(a.count, b.count) AS generator
FROM (
  -- Count the pairs of items that share a basket.
  SELECT
    a.item AS parent,
    b.item AS last,
    count(*) AS count
  FROM _ap_transactions AS a
  JOIN _ap_transactions AS b
    ON b.basket = a.basket AND a.item < b.item
  GROUP BY
    a.item,
    b.item
) AS counts
JOIN _ap_level_1 AS a
  ON a.id = counts.parent
JOIN _ap_level_1 AS b
  ON b.id = counts.last
JOIN _ap_thresholds AS segments
  ON segments.id = a.segment
WHERE
  counts.count >= segments.min_count;

-- The subsets of a pair are its two items.
DROP TABLE IF EXISTS _ap_subsets_2;

CREATE TABLE _ap_subsets_2 AS
SELECT
  pair.id,
  pair.last AS dropped,
  single.id AS subset,
  single.count
FROM _ap_level_2 AS pair
JOIN _ap_level_1 AS single
  ON single.id = pair.parent
UNION ALL
SELECT
  pair.id,
  pair.parent,
  single.id,
  single.count
FROM _ap_level_2 AS pair
JOIN _ap_level_1 AS single
  ON single.id = pair.last;

-- ==== Level 3 ================================================================

-- Join: two frequent sets that differ only in their last item make a candidate.
DROP TABLE IF EXISTS _ap_joined_3;

CREATE TABLE _ap_joined_3 AS
SELECT
  CAST((
    SELECT
      max(id)
    FROM _ap_level_2 AS n
  ) + row_number() OVER (ORDER BY NULL) AS INT) AS id,
  a.id AS parent,
  b.id AS sibling,
  b.last,
  a.segment,
  a.count AS parent_count,
  a.generator AS parent_generator
FROM _ap_level_2 AS a
JOIN _ap_level_2 AS b
  ON b.parent = a.parent AND a.last < b.last;

-- Look up each subset that is one item smaller: the parent, and each subset of
-- the parent plus the last item. `subset` is NULL where it is not frequent.
DROP TABLE IF EXISTS _ap_subsets_3;

CREATE TABLE _ap_subsets_3 AS
SELECT
  id,
  last AS dropped,
  parent AS subset,
  parent_count AS count,
  parent_generator AS generator
FROM _ap_joined_3 AS joined
UNION ALL
SELECT
  joined.id,
  below.dropped,
  level.id,
  level.count,
  level.generator
FROM _ap_joined_3 AS joined
JOIN _ap_subsets_2 AS below
  ON below.id = joined.parent
LEFT JOIN _ap_level_2 AS level
  ON level.parent = below.subset AND level.last = joined.last;

-- Prune: a candidate with an infrequent subset cannot be frequent.
-- No candidate is in more baskets than its rarest subset, its `ceiling`.
DROP TABLE IF EXISTS _ap_candidates_3;

CREATE TABLE _ap_candidates_3 AS
SELECT
  joined.*,
  bounds.ceiling,
  bounds.needs_count
FROM _ap_joined_3 AS joined
JOIN (
  SELECT
    id,
    min(count) AS ceiling,
    bool_and(generator) AS needs_count
  FROM _ap_subsets_3 AS subsets
  GROUP BY
    id
) AS bounds
  ON bounds.id = joined.id
WHERE
  NOT EXISTS(
    SELECT
      1
    FROM _ap_subsets_3 AS missing
    WHERE
      missing.id = joined.id AND missing.subset IS NULL
  );

-- The baskets that hold each set: those of its parent that hold its last item too.
DROP TABLE IF EXISTS _ap_covers_2;

CREATE TABLE _ap_covers_2 AS
SELECT
  sets.id,
  parents.basket
FROM (
  -- The sets that are the parent of a candidate.
  SELECT
    *
  FROM _ap_level_2 AS level
  WHERE
    id IN (
      SELECT
        parent
      FROM _ap_candidates_3 AS candidates
    )
) AS sets
JOIN (
  SELECT
    item AS id, basket
  FROM _ap_transactions AS result
) AS parents
  ON parents.id = sets.parent
JOIN _ap_transactions AS t
  ON t.basket = parents.basket AND t.item = sets.last;

-- Count, and keep the candidates that reach the minimum support.
-- A generator is in fewer baskets than any of its subsets.
DROP TABLE IF EXISTS _ap_level_3;

CREATE TABLE _ap_level_3 AS
SELECT
  candidates.id,
  candidates.parent,
  candidates.sibling,
  candidates.last,
  candidates.segment,
  counts.count,
  candidates.parent_count,
  counts.count < candidates.ceiling AS generator
FROM (
  -- Count the baskets that hold each candidate.
  SELECT
    id,
    count(*) AS count
  FROM (
    -- The baskets that hold each set: those of its parent that hold its last item too.
    SELECT
      sets.id,
      parents.basket
    FROM _ap_candidates_3 AS sets
    JOIN _ap_covers_2 AS parents
      ON parents.id = sets.parent
    JOIN _ap_transactions AS t
      ON t.basket = parents.basket AND t.item = sets.last
  ) AS covers
  GROUP BY
    id
) AS counts
JOIN _ap_candidates_3 AS candidates
  ON candidates.id = counts.id
JOIN _ap_thresholds AS segments
  ON segments.id = candidates.segment
WHERE
  counts.count >= segments.min_count;

DROP TABLE _ap_candidates_3;

DROP TABLE _ap_baskets;

DROP TABLE _ap_transactions;

DROP TABLE _ap_covers_2;

-- ==== All levels =============================================================

-- The frequent itemsets of every level.
DROP TABLE IF EXISTS _ap_itemsets;

CREATE TABLE _ap_itemsets AS
SELECT
  levels.*,
  segments.baskets
FROM (
  SELECT id, segment, count, generator, 1 AS size FROM _ap_level_1
  UNION ALL
  SELECT id, segment, count, generator, 2 AS size FROM _ap_level_2
  UNION ALL
  SELECT id, segment, count, generator, 3 AS size FROM _ap_level_3
) AS levels
JOIN _ap_thresholds AS segments
  ON segments.id = levels.segment
WHERE
  levels.count >= segments.min_count;

-- ==== Rules ==================================================================

-- Rules with one consequent item: an itemset, split into a subset and the item dropped.
DROP TABLE IF EXISTS _ap_rules_1;

CREATE TABLE _ap_rules_1 AS
SELECT
  itemsets.id AS itemset,
  subsets.subset AS antecedent_id,
  subsets.dropped AS consequent_id,
  subsets.dropped AS last,
  itemsets.segment,
  itemsets.size - 1 AS antecedent_size,
  itemsets.count,
  subsets.count AS antecedent_count
FROM (
  SELECT id, dropped, subset, count FROM _ap_subsets_1
  UNION ALL
  SELECT id, dropped, subset, count FROM _ap_subsets_2
  UNION ALL
  SELECT id, dropped, subset, count FROM _ap_subsets_3
) AS subsets
JOIN (
  -- The itemsets of the wanted lengths and items.
  SELECT
    *
  FROM _ap_itemsets AS itemsets
  WHERE
    size >= 1 AND size <= 3
) AS itemsets
  ON itemsets.id = subsets.id
WHERE
  itemsets.size > 1 AND itemsets.count * 2 >= subsets.count * 1;

-- The rules that meet the constraints, with the four counts behind every measure.
DROP TABLE IF EXISTS _ap_rules;

CREATE TABLE _ap_rules AS
SELECT
  rules.itemset,
  rules.antecedent_id,
  rules.consequent_id,
  rules.segment,
  rules.antecedent_size,
  rules.count,
  rules.antecedent_count,
  consequent.count AS consequent_count,
  consequent.baskets
FROM (
  SELECT * FROM _ap_rules_1
  UNION ALL
  SELECT * FROM (
    -- Move one more item from the antecedent to the consequent. Confidence can only
    -- fall, so only rules that passed are grown.
    SELECT
      moved.itemset,
      moved.antecedent_id,
      consequent.id AS consequent_id,
      moved.last,
      moved.segment,
      moved.antecedent_size,
      moved.count,
      moved.antecedent_count
    FROM (
      SELECT
        rules.itemset,
        subsets.subset AS antecedent_id,
        rules.consequent_id AS parent,
        subsets.dropped AS last,
        rules.segment,
        rules.antecedent_size - 1 AS antecedent_size,
        rules.count,
        subsets.count AS antecedent_count
      FROM _ap_rules_1 AS rules
      JOIN (
        SELECT id, dropped, subset, count FROM _ap_subsets_1
        UNION ALL
        SELECT id, dropped, subset, count FROM _ap_subsets_2
        UNION ALL
        SELECT id, dropped, subset, count FROM _ap_subsets_3
      ) AS subsets
        ON subsets.id = rules.antecedent_id
      WHERE
        rules.antecedent_size > 1
        AND subsets.dropped > rules.last
        AND rules.count * 2 >= subsets.count * 1
    ) AS moved
    JOIN _ap_level_2 AS consequent
      ON consequent.parent = moved.parent AND consequent.last = moved.last
  ) AS part
) AS rules
JOIN (
  -- The frequent itemsets of every level.
  SELECT
    levels.*,
    segments.baskets
  FROM (
    SELECT id, segment, count, generator, 1 AS size FROM _ap_level_1
    UNION ALL
    SELECT id, segment, count, generator, 2 AS size FROM _ap_level_2
  ) AS levels
  JOIN _ap_thresholds AS segments
    ON segments.id = levels.segment
  WHERE
    levels.count >= segments.min_count
) AS consequent
  ON consequent.id = rules.consequent_id;

-- Spell out each itemset as a sorted array of its items.
DROP TABLE IF EXISTS _ap_names;

CREATE TABLE _ap_names AS
SELECT
  members.id,
  sort_array(collect_list(dictionary.item)) AS items,
  min(dictionary.count) AS rarest_count,
  max(dictionary.count) AS commonest_count
FROM (
  SELECT id, dropped AS item FROM _ap_subsets_1
  UNION ALL
  SELECT id, dropped AS item FROM _ap_subsets_2
  UNION ALL
  SELECT id, dropped AS item FROM _ap_subsets_3
) AS members
JOIN (
  -- What each item id stands for.
  SELECT
    items.id,
    items.item AS item,
    level.count
  FROM _ap_items AS items
  JOIN _ap_level_1 AS level
    ON level.id = items.id
) AS dictionary
  ON dictionary.id = members.item
WHERE
  members.id IN (
    SELECT
      id
    FROM (
      -- The sets that are a side of some rule.
      SELECT
        antecedent_id AS id
      FROM _ap_rules AS rules
      UNION ALL
      SELECT
        consequent_id
      FROM _ap_rules AS rules
    ) AS sets
  )
GROUP BY
  members.id;

-- ==== Result =================================================================

-- The result, best first.
SELECT
  *
FROM (
  -- The rules with their measures. Of n baskets, a hold the antecedent, c the
  -- consequent, and ac both.
  SELECT
    antecedents.items AS antecedent,
    consequents.items AS consequent,
    count,
    antecedent_count,
    consequent_count,
    ac / n AS support,
    ac / a AS confidence,
    (ac * n) / (a * c) AS lift,
    (ac * n - a * c) / (n * n) AS leverage,
    CASE WHEN ac = a THEN CAST('Infinity' AS DOUBLE) ELSE (a * (n - c)) / (n * (a - ac)) END AS conviction
  FROM (
    SELECT
      *,
      CAST(baskets AS DOUBLE) AS n,
      CAST(antecedent_count AS DOUBLE) AS a,
      CAST(consequent_count AS DOUBLE) AS c,
      CAST(count AS DOUBLE) AS ac
    FROM _ap_rules AS rules
  ) AS rules
  JOIN _ap_names AS antecedents
    ON antecedents.id = rules.antecedent_id
  JOIN _ap_names AS consequents
    ON consequents.id = rules.consequent_id
) AS result
ORDER BY
  `lift` DESC NULLS LAST,
  antecedent,
  consequent;

DROP TABLE IF EXISTS _ap_lines;

DROP TABLE IF EXISTS _ap_segments;

DROP TABLE IF EXISTS _ap_thresholds;

DROP TABLE IF EXISTS _ap_items;

DROP TABLE IF EXISTS _ap_level_1;

DROP TABLE IF EXISTS _ap_subsets_1;

DROP TABLE IF EXISTS _ap_level_2;

DROP TABLE IF EXISTS _ap_subsets_2;

DROP TABLE IF EXISTS _ap_joined_3;

DROP TABLE IF EXISTS _ap_subsets_3;

DROP TABLE IF EXISTS _ap_level_3;

DROP TABLE IF EXISTS _ap_itemsets;

DROP TABLE IF EXISTS _ap_rules_1;

DROP TABLE IF EXISTS _ap_rules;

DROP TABLE IF EXISTS _ap_names;
