-- This script finds the rules of the source.
-- Options: --min-support 1%, --max-length 3, --counting bitmap, --min-confidence 50%.
-- Work tables, after _ap_: lines, segments, thresholds, items, baskets, sieve, level_K,
--   subsets_K, pair_bits, joined_K, candidates_K, bitmaps_K, itemsets, rules_K, rules, names.
-- Stages, by line: Read the source 15, Encode the baskets 26, Level 1 87, Level 2 112,
--   Level 3 166, All levels 249, Rules 261, Result 362.

BEGIN ISOLATION LEVEL REPEATABLE READ;
SET LOCAL work_mem = '256MB';
SET LOCAL enable_nestloop = 'off';
SET LOCAL enable_mergejoin = 'off';
SET LOCAL jit = 'off';
SET LOCAL default_statistics_target = '10';

-- ==== Read the source ========================================================
-- The normalized (tid, item) relation that every later step reads.
-- What wraps a column makes text compare by its bytes, and leaves other types alone.
CREATE TEMP TABLE _ap_lines AS
SELECT
  COALESCE(CASE WHEN pg_typeof("tid") IS DISTINCT FROM (SELECT to_regtype('citext')) OR CAST('Write the script again with CAST(... AS text) around each column of type ' || pg_typeof("tid") AS boolean) THEN "tid" END, NULL COLLATE "C") AS tid_1,
  COALESCE(CASE WHEN pg_typeof("item") IS DISTINCT FROM (SELECT to_regtype('citext')) OR CAST('Write the script again with CAST(... AS text) around each column of type ' || pg_typeof("item") AS boolean) THEN "item" END, NULL COLLATE "C") AS item
FROM "transactions" AS source
WHERE "tid" IS NOT NULL;
ANALYZE _ap_lines;

-- ==== Encode the baskets =====================================================
-- Count the baskets: one row for each segment, or one row in all.
CREATE TEMP TABLE _ap_segments AS
SELECT CAST(row_number() OVER (ORDER BY count(*) DESC) AS INT) AS id, count(*) AS baskets
FROM (SELECT tid_1 FROM _ap_lines AS lines GROUP BY tid_1) AS baskets;
ANALYZE _ap_segments;

-- The minimum support as a number of baskets, rounded up in whole numbers.
CREATE TEMP TABLE _ap_thresholds AS
SELECT *, greatest((baskets * 1 + 100 - 1) / 100, 1) AS min_count
FROM _ap_segments AS segments;
ANALYZE _ap_thresholds;

-- Number the items that may be frequent: rarest first, which makes the fewest candidates.
CREATE TEMP TABLE _ap_items AS
SELECT
  CAST((SELECT max(id) FROM _ap_thresholds AS s)
    + row_number() OVER (ORDER BY segment, count, item) AS INT) AS id,
  segment, item, count AS lines
FROM (
  -- How many lines each item has. Repeats count, so no frequent item is missed.
  SELECT 1 AS segment, item, count(*) AS count FROM _ap_lines AS lines
  WHERE NOT item IS NULL GROUP BY item
) AS counts
JOIN _ap_thresholds AS segments ON segments.id = counts.segment AND counts.count >= segments.min_count;
ANALYZE _ap_items;

-- Give each basket a number.
CREATE TEMP TABLE _ap_baskets AS
SELECT row_number() OVER () AS basket, unnumbered.*
FROM (
  -- Each basket as a sorted array of item ids, so that its pairs can be read off in order.
  SELECT array_agg(DISTINCT items.id ORDER BY items.id) AS items
  FROM _ap_lines AS lines
  JOIN _ap_items AS items
    ON items.item = lines.item
  GROUP BY lines.tid_1
) AS unnumbered;
ANALYZE _ap_baskets;

-- Sieve the pairs of each basket into a grid of counters: a row for the rarer
-- item, a column for the other. Pairs may share a cell, so a count can be too
-- high but never too low (Park, Chen and Yu, 1995).
CREATE TEMP TABLE _ap_sieve AS
SELECT items.id AS item, grid.cell
FROM (
  SELECT cell, count(*) AS count
  FROM (
    SELECT first_cell + (unnest(later) & 511) AS cell
    FROM (
      SELECT a * CAST(512 AS BIGINT) AS first_cell, items[array_position(items, a) + 1 : ] AS later
      FROM (SELECT items, unnest(items) AS a FROM _ap_baskets AS baskets) AS members
    ) AS firsts
  ) AS pairs
  GROUP BY cell
) AS grid
JOIN _ap_items AS items ON items.id = grid.cell / CAST(512 AS BIGINT)
JOIN _ap_thresholds AS segments ON segments.id = items.segment
WHERE grid.count >= segments.min_count;
ANALYZE _ap_sieve;

-- ==== Level 1 ================================================================
-- L1. A set is its `parent` plus its `last` item; an item's parent is the empty set.
CREATE TEMP TABLE _ap_level_1 AS
SELECT
  items.id, items.segment AS parent, items.id AS last, counts.count,
  counts.count < segments.baskets AS generator,
  segments.baskets AS parent_count
FROM (
  -- Count the baskets that hold each candidate.
  SELECT id, count(*) AS count
  FROM (
    SELECT item AS id
    FROM (SELECT basket, unnest(items) AS item FROM _ap_baskets AS baskets) AS result
  ) AS covers
  GROUP BY id
) AS counts
JOIN _ap_items AS items ON items.id = counts.id
JOIN _ap_thresholds AS segments ON segments.id = items.segment AND counts.count >= segments.min_count;
ANALYZE _ap_level_1;

-- Without its item, a single item is the empty set.
CREATE TEMP TABLE _ap_subsets_1 AS
SELECT id, last AS dropped, parent AS subset, parent_count AS count FROM _ap_level_1 AS level;
ANALYZE _ap_subsets_1;

-- ==== Level 2 ================================================================
-- A bitmap for each pair that passed the sieve, over only the baskets of its
-- rarer item. Such bitmaps are short and full.
CREATE TEMP TABLE _ap_pair_bits AS
SELECT a AS parent, b AS last, 0 + (position >> 9) AS block, bit_or(set_bit(CAST(B'0' AS BIT(512)), CAST(position & 511 AS INTEGER), 1)) AS bits
FROM (
  SELECT
    positions.item AS a,
    positions.position,
    unnest(baskets.items[array_position(baskets.items, positions.item) + 1 : ]) AS b
  FROM (
    -- Sparse start: number the baskets of each item. Any order will do, so nothing is sorted.
    SELECT
      item,
      unnest(baskets) AS basket,
      CAST(generate_subscripts(baskets, 1) - 1 AS INT) AS position
    FROM (
      SELECT item, array_agg(basket) AS baskets
      FROM (SELECT basket, unnest(items) AS item FROM _ap_baskets AS baskets) AS t
      WHERE item IN (SELECT item FROM _ap_sieve AS sieve)
      GROUP BY item
    ) AS lists
  ) AS positions
  JOIN _ap_baskets AS baskets ON baskets.basket = positions.basket
) AS pairs
JOIN _ap_sieve AS sieve ON sieve.cell = a * CAST(512 AS BIGINT) + (b & 511)
GROUP BY a, b, position >> 9;
ANALYZE _ap_pair_bits;

-- L2. C2 is every pair from L1, with nothing to prune, so it is counted without being stored.
CREATE TEMP TABLE _ap_level_2 AS
SELECT
  CAST((SELECT max(id) FROM _ap_items AS n) + row_number() OVER () AS INT) AS id,
  counts.count < least(a.count, b.count) AS generator,
  a.id AS parent, b.id AS sibling, b.id AS last, counts.count, a.count AS parent_count
FROM (
  -- Count each pair by the bits it has.
  SELECT parent, last, CAST(sum(bit_count(bits)) AS BIGINT) AS count
  FROM _ap_pair_bits AS pair_bits
  GROUP BY parent, last
) AS counts
JOIN _ap_level_1 AS a ON a.id = counts.parent
JOIN _ap_level_1 AS b ON b.id = counts.last
WHERE counts.count >= (SELECT min_count FROM _ap_thresholds AS result);
ANALYZE _ap_level_2;

-- The subsets of a pair are its two items.
CREATE TEMP TABLE _ap_subsets_2 AS
SELECT id, last AS dropped, parent AS subset, parent_count AS count FROM _ap_level_2 AS pair
UNION ALL
SELECT pair.id, pair.parent, single.id, single.count
FROM _ap_level_2 AS pair JOIN _ap_level_1 AS single ON single.id = pair.last;
ANALYZE _ap_subsets_2;

-- ==== Level 3 ================================================================
-- Join: two frequent sets that differ only in their last item make a candidate.
CREATE TEMP TABLE _ap_joined_3 AS
SELECT
  CAST((SELECT max(id) FROM _ap_level_2 AS n) + row_number() OVER () AS INT) AS id,
  a.generator AS parent_generator,
  a.id AS parent, b.id AS sibling, b.last, a.count AS parent_count
FROM _ap_level_2 AS a
JOIN _ap_level_2 AS b ON b.parent = a.parent AND a.last < b.last;
ANALYZE _ap_joined_3;

-- Look up each subset that is one item smaller. `subset` is NULL where it is not frequent.
CREATE TEMP TABLE _ap_subsets_3 AS
SELECT id, last AS dropped, parent AS subset, parent_count AS count, parent_generator AS generator
FROM _ap_joined_3 AS joined
UNION ALL
SELECT joined.id, below.dropped, level.id, level.count, level.generator
FROM _ap_joined_3 AS joined
JOIN _ap_subsets_2 AS below ON below.id = joined.parent
LEFT JOIN _ap_level_2 AS level ON level.parent = below.subset AND level.last = joined.last;
ANALYZE _ap_subsets_3;

-- Prune: a candidate with an infrequent subset cannot be frequent.
CREATE TEMP TABLE _ap_candidates_3 AS
SELECT joined.*, bounds.ceiling, bounds.needs_count
FROM _ap_joined_3 AS joined
JOIN (
  -- No candidate is in more baskets than its rarest subset.
  SELECT id, min(count) AS ceiling, bool_and(generator) AS needs_count
  FROM _ap_subsets_3 AS subsets
  GROUP BY id
) AS bounds ON bounds.id = joined.id
WHERE NOT EXISTS (SELECT 1 FROM _ap_subsets_3 AS s WHERE s.id = joined.id AND s.subset IS NULL);
ANALYZE _ap_candidates_3;

-- The bitmaps of the frequent pairs.
CREATE TEMP TABLE _ap_bitmaps_2 AS
SELECT sets.id, pair_bits.block, pair_bits.bits
FROM _ap_pair_bits AS pair_bits
JOIN (
  -- Only the sets that a counted candidate was joined from.
  SELECT *
  FROM _ap_level_2 AS level
  WHERE id IN (
    SELECT parent FROM _ap_candidates_3 AS c WHERE needs_count
    UNION ALL
    SELECT sibling FROM _ap_candidates_3 AS c WHERE needs_count
  )
) AS sets ON sets.parent = pair_bits.parent AND sets.last = pair_bits.last;
ANALYZE _ap_bitmaps_2;
DROP TABLE _ap_pair_bits;

-- Count, and keep the candidates that reach the minimum support.
CREATE TEMP TABLE _ap_level_3 AS
SELECT
  counts.count < c.ceiling AS generator, -- in fewer baskets than any of its subsets
  c.id, c.parent, c.sibling, c.last, counts.count, c.parent_count
FROM (
  -- A candidate's count is the bits it has. But if a subset is no generator, the
  -- candidate is none either, and its count is its ceiling (Bastide et al., 2000).
  SELECT id, CAST(sum(bit_count(bits)) AS BIGINT) AS count
  FROM (
    -- The bitmap of a set is the AND of the two sets that were joined to make it.
    SELECT a.id, a.block, a.bits & b.bits AS bits
    FROM (
      SELECT sets.id, sets.sibling, bitmaps.block, bitmaps.bits
      FROM (SELECT * FROM _ap_candidates_3 AS result WHERE needs_count) AS sets
      JOIN _ap_bitmaps_2 AS bitmaps ON bitmaps.id = sets.parent
    ) AS a
    JOIN _ap_bitmaps_2 AS b ON b.id = a.sibling AND b.block = a.block
  ) AS intersections
  GROUP BY id
  UNION ALL
  SELECT id, ceiling FROM _ap_candidates_3 AS candidates WHERE NOT needs_count
) AS counts
JOIN _ap_candidates_3 AS c ON c.id = counts.id
WHERE counts.count >= (SELECT min_count FROM _ap_thresholds AS result);
ANALYZE _ap_level_3;
DROP TABLE _ap_candidates_3;
DROP TABLE _ap_baskets;
DROP TABLE _ap_sieve;
DROP TABLE _ap_bitmaps_2;

-- ==== All levels =============================================================
-- The frequent itemsets of every level.
CREATE TEMP TABLE _ap_itemsets AS
SELECT levels.id, size, count, generator, 
  1 AS segment, (SELECT baskets FROM _ap_thresholds AS s) AS baskets
FROM (
  SELECT id, count, generator, 1 AS size FROM _ap_level_1
  UNION ALL SELECT id, count, generator, 2 AS size FROM _ap_level_2
  UNION ALL SELECT id, count, generator, 3 AS size FROM _ap_level_3
) AS levels;
ANALYZE _ap_itemsets;

-- ==== Rules ==================================================================
-- Rules with one consequent item: an itemset, split into a subset and the item dropped.
CREATE TEMP TABLE _ap_rules_1 AS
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
ANALYZE _ap_rules_1;

-- The rules that meet the constraints, with the four counts behind every measure.
CREATE TEMP TABLE _ap_rules AS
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
  SELECT levels.id, size, count, generator, 
    1 AS segment, (SELECT baskets FROM _ap_thresholds AS s) AS baskets
  FROM (
    SELECT id, count, generator, 1 AS size FROM _ap_level_1
    UNION ALL SELECT id, count, generator, 2 AS size FROM _ap_level_2
  ) AS levels
) AS consequent ON consequent.id = rules.consequent_id;
ANALYZE _ap_rules;

-- Spell out each itemset as a sorted array of its items.
CREATE TEMP TABLE _ap_names AS
SELECT
  members.id,
  array_agg(dictionary.item ORDER BY dictionary.item) AS items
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
ANALYZE _ap_names;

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
    CASE WHEN ac = a THEN CAST('Infinity' AS DOUBLE PRECISION) ELSE (a * (n - c)) / (n * (a - ac)) END AS conviction
  FROM (
    SELECT
      *,
      CAST(baskets AS DOUBLE PRECISION) AS n,
      CAST(antecedent_count AS DOUBLE PRECISION) AS a,
      CAST(consequent_count AS DOUBLE PRECISION) AS c,
      CAST(count AS DOUBLE PRECISION) AS ac
    FROM _ap_rules AS rules
  ) AS rules
  JOIN _ap_names AS antecedents ON antecedents.id = rules.antecedent_id
  JOIN _ap_names AS consequents ON consequents.id = rules.consequent_id
) AS result
ORDER BY "lift" DESC NULLS LAST, antecedent, consequent;

DROP TABLE IF EXISTS
  _ap_lines,
  _ap_segments,
  _ap_thresholds,
  _ap_items,
  _ap_level_1,
  _ap_subsets_1,
  _ap_level_2,
  _ap_subsets_2,
  _ap_joined_3,
  _ap_subsets_3,
  _ap_level_3,
  _ap_itemsets,
  _ap_rules_1,
  _ap_rules,
  _ap_names;
COMMIT;
