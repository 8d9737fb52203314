"""Runs one contender on one workload, in a process of its own, and prints what it measured."""

import json
import sys
from fractions import Fraction
from importlib import import_module
from math import ceil
from pathlib import Path
from time import perf_counter

import kway
import peers
from places import InDuckDB, InPostgres
from workloads import Workload

PEERS = {
    "fpgrowth": lambda: peers.pyfim("fpgrowth"),
    "eclat": lambda: peers.pyfim("eclat"),
    "rusket": peers.rusket,
    "mlxtend": peers.mlxtend,
    "efficient-apriori": peers.efficient_apriori,
}
# Our runs that answer another question than the workload's, so that their rows differ.
OTHER_QUESTIONS = ("one-product", "segments", "taxonomy")
# On PostgreSQL these run as the command does. `temporary` is the library, on a caller's connection.
COMMANDS = ("ours", "release", "one-process", "to-file", "read-only")


def load_modules(engine):
    """Import now what a run would import as it goes. Versions differ in their modules."""
    import apriori_sql

    unused = (
        "__main__",
        "spark",
        "report",
        "notebook",
        "workbook",
        *["postgres"] * (engine != "postgres"),
    )
    root = Path(apriori_sql.__file__).parent
    for file in root.rglob("*.py"):
        parts = file.relative_to(root.parent).with_suffix("").parts
        if set(parts).isdisjoint(unused):
            import_module(".".join(parts).removesuffix(".__init__"))


def command(name, workload, database):
    from apriori_sql.cli import main

    url = database.url + "%20-cdefault_transaction_read_only%3Don" * (name == "read-only")
    to_file = name in ("to-file", "read-only")
    sys.argv[1:] = [workload.job, url, "--table", "transactions", "--quiet"]
    sys.argv += ["--min-support", workload.support, "--max-consequent", "1"]
    sys.argv += ["--output", database.result_file()] if to_file else ["--into", "result"]
    sys.argv += ["--threads", "1"] * (name == "one-process")

    def run():
        try:
            main()
        except SystemExit as ended:
            if ended.code:
                raise

    return run


def variant(name, database, run):
    """The options that make one of our runs differ from the default."""
    if name == "told":
        run()
        (count,) = database.query("SELECT min(count) FROM result")[0]
        database.query("DROP TABLE result")
        return {"min_count": count, "sort": "count"}
    if name == "one-product":
        ranked = (
            "SELECT item FROM transactions GROUP BY 1 ORDER BY count(*) DESC LIMIT 1 OFFSET 500"
        )
        return {"containing": database.query(ranked)[0][0]}
    if name == "segments":
        # About as many rules, spread over 1,000 segments.
        query = "SELECT *, tid % 1000 AS store FROM transactions"
        return {"table": None, "query": query, "by": "store", "min_support": "3%"}
    if name == "taxonomy":
        database.query("CREATE TABLE tree AS SELECT range, -1 - range % 500 FROM range(50000)")
        return {"taxonomy": "tree"}
    return {
        "dense": {"counting": "dense"},
        "sparse": {"counting": "sparse"},
        "pull": {"pull": True},
        "value": {"value": "1.5"},
    }.get(name, {})


def prepare(name, workload, database):
    """The timed job, with its imports done."""
    options = {key: value for key, value in workload.options.items() if key != "memory_limit"}

    def min_count_of(baskets):
        return ceil(Fraction(workload.support.removesuffix("%")) / 100 * baskets)

    if name == "k-way":
        return lambda: kway.mine(database, min_count_of)
    if name in PEERS:
        mine, toy = PEERS[name](), InDuckDB(None)
        # A first call imports much, which is not the peer's mining.
        toy.write(mine(toy, lambda baskets: 2, workload.job))
        return lambda: database.write(mine(database, min_count_of, workload.job, **options))

    from apriori_sql import mine

    load_modules(workload.engine)
    if workload.engine == "postgres" and name in COMMANDS:
        return command(name, workload, database)

    options["table"] = "transactions"
    if workload.support != "top":
        options["min_support"] = workload.support
    if workload.job == "rules":
        options["max_consequent"] = 1

    def ours():
        with mine(database.connection, **options) as result:
            getattr(result, workload.job)().into("result")

    options |= variant(name, database, ours)
    return ours


def main(name, workload, place):
    if workload.engine == "postgres":
        database = InPostgres(place)
    else:
        database = InDuckDB(place, workload.options.get("memory_limit"))
    job = prepare(name, workload, database)
    print("ready", flush=True)
    with database.watching_memory():
        start = perf_counter()
        job()
        seconds = perf_counter() - start
    confidence = "sum(confidence)" if workload.job == "rules" else "0"
    totals = database.of_result(f"count(*), sum(count), {confidence}")
    print(
        json.dumps([seconds, database.peak, *(float(total or 0) for total in totals)]), flush=True
    )


if __name__ == "__main__":
    main(sys.argv[1], Workload(**json.loads(sys.argv[2])), sys.argv[3])
