"""Times --cache on a shop that gains a day each night, beside a full run and the peers.

python benchmarks/nightly.py one-night window
python benchmarks/nightly.py --postgres URL --baskets 400000 one-night
"""

import argparse
import gc
import logging
from fractions import Fraction
from math import ceil
from time import perf_counter

import peers
from places import InDuckDB, InPostgres
from workloads import shop

import apriori_sql

SUPPORT = "0.05%"
SCHEMA = "apriori_benchmark"
WINDOW, NIGHTS = 90, 30


class Shop:
    """The table `transactions`, which fills day by day."""

    def __init__(self, arguments, daily, days):
        self.day, self.is_postgres = 0, bool(arguments.postgres)
        maker = InDuckDB(None)
        maker.query("DROP TABLE transactions")
        maker.query(
            f"CREATE TABLE future AS SELECT tid, item, DATE '2026-01-01' + tid // {daily} AS day "
            f"FROM ({shop(daily * days)}) ORDER BY tid"
        )
        self.database = maker
        if self.is_postgres:
            joiner = "&" if "?" in arguments.postgres else "?"
            self.database = InPostgres(
                f"{arguments.postgres}{joiner}options=-csearch_path%3D{SCHEMA}"
            )
            self.database.query(f"CREATE SCHEMA {SCHEMA}")
            self.database.load(maker.connection.table("future"), "future")
        self.database.query("CREATE TABLE transactions AS SELECT * FROM future LIMIT 0")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.is_postgres:
            self.database.query(f"DROP SCHEMA {SCHEMA} CASCADE")

    def sell(self, days):
        since = "day >= DATE '2026-01-01' + {}".format
        self.database.query(
            "INSERT INTO transactions SELECT * FROM future "
            f"WHERE {since(self.day)} AND NOT {since(self.day + days)}"
        )
        self.day += days
        if self.is_postgres:
            self.database.query("VACUUM ANALYZE transactions")

    def timed(self, job):
        """The seconds that a job takes, and a summary of its result."""
        self.database.query("DROP TABLE IF EXISTS result")
        start = perf_counter()
        job()
        seconds = perf_counter() - start
        ((rules, count),) = self.database.query("SELECT count(*), sum(count) FROM result")
        return seconds, (rules, count)

    def ours(self, **options):
        def job():
            with apriori_sql.mine(
                self.database.connection,
                table="transactions",
                min_support=SUPPORT,
                max_consequent=1,
                **options,
            ) as result:
                result.rules().into("result")

        return self.timed(job)

    def peer(self, mine):
        def min_count_of(baskets):
            return ceil(Fraction(SUPPORT.removesuffix("%")) / 100 * baskets)

        # A first call imports much, which is not the peer's mining.
        mine(InDuckDB(None), lambda baskets: 2, "rules")
        try:
            return self.timed(
                lambda: self.database.write(mine(self.database, min_count_of, "rules"))
            )
        finally:
            gc.enable()


def show(name, run, full):
    seconds, result = run
    assert result == full[1], f"{name} found {result}, and the full run {full[1]}"
    print(f"{name:<20}{seconds:8.2f} s{full[0] / seconds:7.2f} times as fast as the full run")


def one_night(arguments):
    """A hundredth day is added to 99."""
    with Shop(arguments, arguments.baskets // 100, 100) as sales:
        cached = {"time": "day", "cache": "counts"}
        sales.sell(1)
        sales.ours(time="day", cache="warm", min_count=100)
        sales.sell(98)
        firsts = []
        for _ in range(arguments.repeats):
            sales.database.query("DROP TABLE IF EXISTS counts")
            firsts.append(sales.ours(**cached)[0])
        sales.sell(1)
        full = min(sales.ours() for _ in range(arguments.repeats))
        print(f"{full[1][0]:,} rules. The first run took {min(firsts):.2f} s", end=", ")
        print(f"{min(firsts) / full[0]:.2f} times as long as the full run.")
        show("full run", full, full)
        show("with the cache", min(sales.ours(**cached) for _ in range(3)), full)
        if arguments.peers:
            show("PyFIM FP-growth", sales.peer(peers.pyfim("fpgrowth")), full)
            show("rusket", sales.peer(peers.rusket()), full)


def window(arguments):
    """The window slides for a month. The full run is timed, and compared, every tenth night."""
    with Shop(arguments, arguments.baskets // WINDOW, WINDOW + NIGHTS) as sales:
        options = {"time": "day", "window": f"{WINDOW}d"}
        sales.sell(WINDOW)
        first, _ = sales.ours(**options, cache="counts")
        nights, fulls = [], []
        for night in range(1, NIGHTS + 1):
            sales.sell(1)
            seconds, result = sales.ours(**options, cache="counts")
            nights.append(seconds)
            if night % 10 == 0:
                full = sales.ours(**options)
                assert result == full[1], f"night {night}: {result}, and in full {full[1]}"
                fulls.append(full[0])
        full = sum(fulls) / len(fulls)
        print("Nights:", *(f"{seconds:.2f}" for seconds in nights))
        print(
            f"A full run takes {full:.2f} s, and a night {sum(nights) / NIGHTS:.2f} s: "
            f"{NIGHTS * full / sum(nights):.1f} times as fast, or "
            f"{(NIGHTS + 1) * full / (first + sum(nights)):.1f} with a first run of {first:.2f} s."
        )


if __name__ == "__main__":
    suites = {"one-night": one_night, "window": window}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="+", choices=suites)
    parser.add_argument("--baskets", type=int, default=3_200_000, help="in a run")
    parser.add_argument("--postgres", metavar="URL", help="a database for a scratch schema")
    parser.add_argument("--repeats", type=int, default=2, help="of the first and the full run")
    parser.add_argument("--peers", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--verbose", action="store_true", help="show what each night says")
    given = parser.parse_args()
    logging.basicConfig(
        level=logging.INFO if given.verbose else logging.ERROR, format="%(message)s"
    )
    for suite in given.suites:
        suites[suite](given)
