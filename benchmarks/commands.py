"""Times the other commands in PostgreSQL, on a generated supermarket of each given size."""

import argparse
import subprocess
import sys
from time import perf_counter

import duckdb
from places import InPostgres, in_scratch_schema
from workloads import shop

MINE = "rules --min-support 0.1% --max-consequent 1 --into"
COMMANDS = {
    "rules": f"{MINE} found",
    "rules --value": f"{MINE} valued --value price",
    "rules --taxonomy": f"{MINE} general --taxonomy tree",
    "recommend": "recommend --rules found --into advice",
    "evaluate": "evaluate --rules found --into recounted",
    "profile": "profile",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="a database for a scratch schema")
    parser.add_argument("baskets", type=int, nargs="+")
    given = parser.parse_args()
    for baskets in given.baskets:
        lines = duckdb.sql(f"SELECT *, item % 20 + 0.5::DOUBLE AS price FROM ({shop(baskets)})")
        with in_scratch_schema(given.url, lines.order("tid")) as url:
            InPostgres(url).query(
                "CREATE TABLE tree AS SELECT child, -1 - child % 500 AS parent"
                " FROM generate_series(0, 49999) AS child; ANALYZE tree"
            )
            for name, command in COMMANDS.items():
                verb, *options = command.split()
                arguments = [verb, url, "--table", "transactions", "--quiet", *options]
                start = perf_counter()
                subprocess.run(
                    [sys.executable, "-m", "apriori_sql", *arguments],
                    check=True,
                    stdout=subprocess.DEVNULL,
                )
                print(f"{baskets:>10,} {name:<18}{perf_counter() - start:7.1f} s", flush=True)


if __name__ == "__main__":
    main()
