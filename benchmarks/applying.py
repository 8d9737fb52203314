"""Times `recommend` and `evaluate` in DuckDB, on a generated supermarket.

At scale 1, each of two sets of 100,000 rules meets 1,000,000 baskets that it was not mined from.
"""

import argparse
from time import perf_counter, process_time

import duckdb

import apriori_sql

BASKETS, RULES = 1_000_000, 100_000

# About seven loose items of 50,000, with Zipf popularity, and most of one of 4,000 bundles.
SHOP = """
CREATE MACRO draw(a, b) AS hash(a || '/' || b) / 18446744073709551616.0;
CREATE MACRO zipf(u, n) AS CAST(floor(8 * power(n / 8 + 1, u)) - 8 AS INTEGER);
CREATE MACRO shop(first, baskets) AS TABLE
  SELECT tid, zipf(draw(tid, line), 50000) AS item
  FROM (
    SELECT tid, unnest(range(1 + CAST(-6 * ln(draw(tid, 'size')) AS INTEGER))) AS line
    FROM range(first, first + baskets) AS t (tid)
  )
  UNION
  SELECT tid, zipf(draw(-1 - bundle, part), 50000)
  FROM (
    SELECT tid, bundle, unnest(range(2 + bundle % 5)) AS part
    FROM (
      SELECT tid, zipf(draw(tid, 'bundle'), 4000) AS bundle
      FROM range(first, first + baskets) AS t (tid)
    )
  )
  WHERE draw(tid, -1 - part) < 0.8
  ORDER BY tid;
"""
# The most frequent rules of each sort: those that match the most baskets.
RULE_SETS = {
    "confident": {"min_confidence": 0.5, "max_length": 5},
    # A popular item is then the antecedent of thousands of rules.
    "all_pairs": {"min_confidence": 0, "max_length": 2},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="of the baskets and the rules")
    scale = parser.parse_args().scale
    baskets, rules = max(round(BASKETS * scale), 1), max(round(RULES * scale), 1)
    with duckdb.connect() as connection:
        connection.execute(SHOP)
        past = max(baskets // 5, 2000)
        connection.execute(f"CREATE TABLE past AS FROM shop(0, {past})")
        connection.execute(f"CREATE TABLE present AS FROM shop({past}, {baskets})")
        print(f"{'job':<10} {'rule set':<10} {'baskets':>10} {'rules':>8} {'rows':>10}  seconds")
        for name, options in RULE_SETS.items():
            with apriori_sql.mine(connection, table="past", min_count=12, **options) as result:
                kept = result.rules(sort="count", top=rules)
                kept.into(name)
                count = len(kept)
            for job in (apriori_sql.recommend, apriori_sql.evaluate):
                start, processor = perf_counter(), process_time()
                with job(connection, table="present", rules=name) as rows:
                    rows.into("result", replace=True)
                    print(
                        f"{job.__name__:<10} {name:<10} {baskets:>10,} {count:>8,} "
                        f"{len(rows):>10,}  {perf_counter() - start:7.1f}"
                        f"  ({process_time() - processor:.1f} of processor time)",
                        flush=True,
                    )


if __name__ == "__main__":
    main()
