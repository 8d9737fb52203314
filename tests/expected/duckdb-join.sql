-- This script finds the rules of the source.
-- Options: --min-support 1%, --max-length 3, --counting join, --min-confidence 50%.
-- Work tables, after _ap_: lines, segments, thresholds, items, baskets, transactions, level_K,
--   subsets_K, joined_K, candidates_K, covers_K, itemsets, rules_K, rules, names.
-- Stages, by line: Read the source 11, Encode the baskets 21, Level 1 54, Level 2 78,
--   Level 3 102, All levels 155, Rules 166, Result 264.

SET SESSION preserve_insertion_order = false;
SET SESSION perfect_ht_threshold = 17;

-- ==== Read the source ========================================================
-- The normalized (tid, item) relation that every later step reads.
-- What wraps a column makes text compare by its bytes, and leaves other types alone.
CREATE OR REPLACE TEMP TABLE _ap_lines AS
SELECT
  replace_type(replace_type("tid", NULL::TEXT, NULL::VARIANT), NULL::VARIANT, NULL::TEXT COLLATE "C") AS tid_1,
  replace_type(replace_type("item", NULL::TEXT, NULL::VARIANT), NULL::VARIANT, NULL::TEXT COLLATE "C") AS item
FROM "transactions" AS source
WHERE "tid" IS NOT NULL;

-- ==== Encode the baskets =====================================================
-- Count the baskets: one row for each segment, or one row in all.
CREATE OR REPLACE TEMP TABLE _ap_segments AS
SELECT CAST(row_number() OVER (ORDER BY count(*) DESC) AS INTEGER) AS id, count(*) AS baskets
FROM (SELECT tid_1 FROM _ap_lines AS lines GROUP BY tid_1) AS baskets;

-- The minimum support as a number of baskets, rounded up in whole numbers.
CREATE OR REPLACE TEMP TABLE _ap_thresholds AS
SELECT *, greatest((baskets * 1 + 100 - 1) // 100, 1) AS min_count
FROM _ap_segments AS segments;

-- Number the items that may be frequent: rarest first, which makes the fewest candidates.
CREATE OR REPLACE TEMP TABLE _ap_items AS
SELECT
  CAST((SELECT max(id) FROM _ap_thresholds AS s)
    + row_number() OVER (ORDER BY segment, count, item) AS INTEGER) AS id,
  segment, item, count AS lines
FROM (
  -- How many lines each item has. Repeats count, so no frequent item is missed.
  SELECT 1 AS segment, item, count(*) AS count FROM _ap_lines AS lines
  WHERE item IS NOT NULL GROUP BY item
) AS counts
JOIN _ap_thresholds AS segments ON segments.id = counts.segment AND counts.count >= segments.min_count;

-- Each basket as an array of item ids. Only a long one is worth ridding of repeats.
CREATE OR REPLACE TEMP TABLE _ap_baskets AS
SELECT CASE WHEN len(items) > 32 THEN list_distinct(items) ELSE items END AS items
FROM (
  SELECT list(items.id) AS items
  FROM _ap_lines AS lines JOIN _ap_items AS items ON items.item = lines.item
  GROUP BY lines.tid_1
) AS baskets;

-- ==== Level 1 ================================================================
-- The transactions in integers, each item once in a basket.
CREATE OR REPLACE TEMP TABLE _ap_transactions AS
SELECT DISTINCT basket, item
FROM (
  SELECT basket, unnest(items) AS item FROM (SELECT rowid AS basket, * FROM _ap_baskets) AS baskets
) AS t;

-- L1. A set is its `parent` plus its `last` item; an item's parent is the empty set.
CREATE OR REPLACE TEMP TABLE _ap_level_1 AS
SELECT
  items.id, items.segment AS parent, items.id AS last, counts.count,
  segments.baskets AS parent_count
FROM (
  -- Count the baskets that hold each candidate.
  SELECT id, count(*) AS count FROM (SELECT item AS id, basket FROM _ap_transactions AS result) AS covers GROUP BY id
) AS counts
JOIN _ap_items AS items ON items.id = counts.id
JOIN _ap_thresholds AS segments ON segments.id = items.segment AND counts.count >= segments.min_count;

-- Without its item, a single item is the empty set.
CREATE OR REPLACE TEMP TABLE _ap_subsets_1 AS
SELECT id, last AS dropped, parent AS subset, parent_count AS count FROM _ap_level_1 AS level;

-- ==== Level 2 ================================================================
-- L2. C2 is every pair from L1, with nothing to prune, so it is counted without being stored.
CREATE OR REPLACE TEMP TABLE _ap_level_2 AS
SELECT
  CAST((SELECT max(id) FROM _ap_items AS n) + row_number() OVER () AS INTEGER) AS id,
  a.id AS parent, b.id AS sibling, b.id AS last, counts.count, a.count AS parent_count
FROM (
  -- Count the pairs of items that share a basket.
  SELECT a.item AS parent, b.item AS last, count(*) AS count
  FROM _ap_transactions AS a
  JOIN _ap_transactions AS b ON b.basket = a.basket AND a.item < b.item
  GROUP BY a.item, b.item
) AS counts
JOIN _ap_level_1 AS a ON a.id = counts.parent
JOIN _ap_level_1 AS b ON b.id = counts.last
WHERE counts.count >= (SELECT min_count FROM _ap_thresholds AS result);

-- The subsets of a pair are its two items.
CREATE OR REPLACE TEMP TABLE _ap_subsets_2 AS
SELECT id, last AS dropped, parent AS subset, parent_count AS count FROM _ap_level_2 AS pair
UNION ALL
SELECT pair.id, pair.parent, single.id, single.count
FROM _ap_level_2 AS pair JOIN _ap_level_1 AS single ON single.id = pair.last;

-- ==== Level 3 ================================================================
-- Join: two frequent sets that differ only in their last item make a candidate.
CREATE OR REPLACE TEMP TABLE _ap_joined_3 AS
SELECT
  CAST((SELECT max(id) FROM _ap_level_2 AS n) + row_number() OVER () AS INTEGER) AS id,
  a.id AS parent, b.id AS sibling, b.last, a.count AS parent_count
FROM _ap_level_2 AS a
JOIN _ap_level_2 AS b ON b.parent = a.parent AND a.last < b.last;

-- Look up each subset that is one item smaller. `subset` is NULL where it is not frequent.
CREATE OR REPLACE TEMP TABLE _ap_subsets_3 AS
SELECT id, last AS dropped, parent AS subset, parent_count AS count
FROM _ap_joined_3 AS joined
UNION ALL
SELECT joined.id, below.dropped, level.id, level.count
FROM _ap_joined_3 AS joined
JOIN _ap_subsets_2 AS below ON below.id = joined.parent
LEFT JOIN _ap_level_2 AS level ON level.parent = below.subset AND level.last = joined.last;

-- Prune: a candidate with an infrequent subset cannot be frequent.
CREATE OR REPLACE TEMP TABLE _ap_candidates_3 AS
SELECT joined.*
FROM _ap_joined_3 AS joined
WHERE NOT EXISTS (SELECT 1 FROM _ap_subsets_3 AS s WHERE s.id = joined.id AND s.subset IS NULL);

-- The baskets that hold each set: those of its parent that hold its last item too.
CREATE OR REPLACE TEMP TABLE _ap_covers_2 AS
SELECT sets.id, parents.basket
FROM (SELECT * FROM _ap_level_2 AS level WHERE id IN (SELECT parent FROM _ap_candidates_3 AS c)) AS sets
JOIN (SELECT item AS id, basket FROM _ap_transactions AS result) AS parents ON parents.id = sets.parent
JOIN _ap_transactions AS t ON t.basket = parents.basket AND t.item = sets.last;

-- Count, and keep the candidates that reach the minimum support.
CREATE OR REPLACE TEMP TABLE _ap_level_3 AS
SELECT
  c.id, c.parent, c.sibling, c.last, counts.count, c.parent_count
FROM (
  SELECT id, count(*) AS count
  FROM (
    SELECT sets.id, parents.basket
    FROM _ap_candidates_3 AS sets
    JOIN _ap_covers_2 AS parents ON parents.id = sets.parent
    JOIN _ap_transactions AS t ON t.basket = parents.basket AND t.item = sets.last
  ) AS covers
  GROUP BY id
) AS counts
JOIN _ap_candidates_3 AS c ON c.id = counts.id
WHERE counts.count >= (SELECT min_count FROM _ap_thresholds AS result);
DROP TABLE _ap_candidates_3;
DROP TABLE _ap_baskets;
DROP TABLE _ap_transactions;
DROP TABLE _ap_covers_2;

-- ==== All levels =============================================================
-- The frequent itemsets of every level.
CREATE OR REPLACE TEMP TABLE _ap_itemsets AS
SELECT levels.id, size, count, 
  1 AS segment, (SELECT baskets FROM _ap_thresholds AS s) AS baskets
FROM (
  SELECT id, count, 1 AS size FROM _ap_level_1
  UNION ALL SELECT id, count, 2 AS size FROM _ap_level_2
  UNION ALL SELECT id, count, 3 AS size FROM _ap_level_3
) AS levels;

-- ==== Rules ==================================================================
-- Rules with one consequent item: an itemset, split into a subset and the item dropped.
CREATE OR REPLACE TEMP TABLE _ap_rules_1 AS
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
  UNION ALL SELECT id, dropped, subset, count FROM _ap_subsets_2
  UNION ALL SELECT id, dropped, subset, count FROM _ap_subsets_3
) AS subsets
JOIN _ap_itemsets AS itemsets ON itemsets.id = subsets.id
WHERE itemsets.size > 1
  AND itemsets.count * 2 >= subsets.count * 1;

-- The rules that meet the constraints, with the four counts behind every measure.
CREATE OR REPLACE TEMP TABLE _ap_rules AS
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
  UNION ALL SELECT * FROM (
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
      JOIN (SELECT id, dropped, subset, count FROM _ap_subsets_2) AS subsets ON subsets.id = rules.antecedent_id
      WHERE rules.antecedent_size > 1
        AND subsets.dropped > rules.last
        AND rules.count * 2 >= subsets.count * 1
    ) AS moved
    JOIN _ap_level_2 AS consequent ON consequent.parent = moved.parent AND consequent.last = moved.last
  ) AS part
) AS rules
JOIN (
  SELECT levels.id, size, count, 
    1 AS segment, (SELECT baskets FROM _ap_thresholds AS s) AS baskets
  FROM (
    SELECT id, count, 1 AS size FROM _ap_level_1
    UNION ALL SELECT id, count, 2 AS size FROM _ap_level_2
  ) AS levels
) AS consequent ON consequent.id = rules.consequent_id;

-- Spell out each itemset as a sorted array of its items.
CREATE OR REPLACE TEMP TABLE _ap_names AS
SELECT
  members.id,
  list_sort(list(dictionary.item)) AS items
FROM (
  SELECT id, dropped AS item FROM _ap_subsets_1
  UNION ALL SELECT id, dropped AS item FROM _ap_subsets_2
  UNION ALL SELECT id, dropped AS item FROM _ap_subsets_3
) AS members
JOIN (
  -- What each item id stands for: how it is shown, and its code in the source.
  SELECT items.id, items.item AS item, items.item AS code
  FROM _ap_items AS items
) AS dictionary ON dictionary.id = members.item
WHERE members.id IN (SELECT id FROM (
  -- The sets that are a side of some rule.
  SELECT antecedent_id AS id FROM _ap_rules AS rules
  UNION ALL
  SELECT consequent_id FROM _ap_rules AS rules
) AS sets)
GROUP BY members.id;

-- ==== Result =================================================================
-- The result, best first.
SELECT *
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
  JOIN _ap_names AS antecedents ON antecedents.id = rules.antecedent_id
  JOIN _ap_names AS consequents ON consequents.id = rules.consequent_id
) AS result
ORDER BY "lift" DESC NULLS LAST, antecedent, consequent;
