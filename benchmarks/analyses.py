"""Times `related`, `substitutes`, `compare` and `backtest` with no thresholds given."""

import argparse
from time import perf_counter

import apriori_sql

# The table has no dates or stores, so its rising tid stands in for both.
JOBS = {
    "related": {},
    "substitutes": {},
    "compare": {"by": "(tid % 2) AS half", "baseline": 0},
    "backtest": {"time": "tid"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", help="a DuckDB file or a URL, as workloads.py fills them")
    parser.add_argument("jobs", nargs="*", choices=JOBS, help="default: all")
    parser.add_argument("--table", help="of (tid, item), if there are several")
    given = parser.parse_args()
    print(f"{'job':<12} {'baskets':>10} {'rows':>10}  seconds")
    for name in given.jobs or JOBS:
        start = perf_counter()
        with getattr(apriori_sql, name)(given.database, table=given.table, **JOBS[name]) as rows:
            found = rows.to_arrow().num_rows
            seconds = perf_counter() - start
            print(f"{name:<12} {rows.baskets:>10,} {found:>10,}  {seconds:7.1f}", flush=True)


if __name__ == "__main__":
    main()
