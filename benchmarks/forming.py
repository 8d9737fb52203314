"""What each way of forming baskets adds to a run, on a generated shop with times and customers.

    python benchmarks/forming.py [--baskets 400000] [--database postgresql://...] [CASE ...]

With --database, the table `forming_benchmark` is created there and dropped at the end.
"""

import argparse
import logging
from contextlib import closing
from time import perf_counter

import duckdb
import psycopg
from workloads import shop

import apriori_sql

TABLE = "forming_benchmark"
HISTORY = {"customer": "customer", "time": "time"}
CASES = {
    "plain": {},
    "expression": {"item": "'sku ' || item"},
    "size": {"max_basket_size": 30},
    "window": {"time": "time", "window": "90d"},
    "sessions": {**HISTORY, "session_gap": "30min"},
    "next": {**HISTORY, "next": True},
    "customers": {"customer": "customer", "min_customers": 10},
}


def lines(baskets):
    """A year of baskets, ten to a customer."""
    return f"""
        SELECT *, CAST(hash(tid) % {baskets // 10} AS INTEGER) AS customer,
          TIMESTAMP '2025-01-01' + to_seconds(tid::BIGINT * 31536000 // {baskets}) AS time
        FROM ({shop(baskets)}) ORDER BY tid"""


def report(connection, cases):
    print("| Case | Baskets | Rules | Seconds |\n|---|--:|--:|--:|")
    for case in cases:
        start = perf_counter()
        with apriori_sql.mine(connection, table=TABLE, min_support="0.5%", **CASES[case]) as result:
            rules = len(list(result.rules()))
            print(f"| {case} | {result.baskets:,} | {rules:,} | {perf_counter() - start:.1f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", choices=CASES)
    parser.add_argument("--baskets", type=int, default=400_000)
    parser.add_argument("--database")
    arguments = parser.parse_args()
    cases = arguments.cases or CASES
    logging.disable()
    with closing(duckdb.connect()) as local:
        local.execute("SET enable_progress_bar = false")
        local.execute(f"CREATE TABLE {TABLE} AS {lines(arguments.baskets)}")
        if not arguments.database:
            return report(local, cases)
        apriori_sql.load(local, arguments.database, into=TABLE, **HISTORY)
    with psycopg.connect(arguments.database, autocommit=True) as server:
        try:
            server.execute(f"VACUUM ANALYZE {TABLE}")
            report(server, cases)
        finally:
            server.execute(f"DROP TABLE {TABLE}")


if __name__ == "__main__":
    main()
