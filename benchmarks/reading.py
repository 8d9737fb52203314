"""How fast files are read: a long CSV against DuckDB itself, and how wide layouts grow.

    python benchmarks/reading.py [--scale 0.05]

At scale 1 the long CSV has 1 GB, the basket file 1,000,000 lines, and the one-hot table 5,000
columns and 10,000 rows. Each measurement runs in a process of its own.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from time import perf_counter

import duckdb

from apriori_sql.journal import Journal
from apriori_sql.options import Reading
from apriori_sql.run import Run


def write(path: Path, select: str) -> None:
    duckdb.execute("SET enable_progress_bar = false")
    duckdb.execute(f"COPY ({select}) TO '{path}' (HEADER false, QUOTE '', DELIMITER '|')")


def write_long(path: Path, size: int) -> None:
    line = "concat(i // 10, ',product ', hash(i) % 20000)"
    write(path, f"SELECT if(i = 0, 'tid,item', {line}) FROM range({size // 21}) AS t(i)")


def write_baskets(path: Path, lines: int) -> None:
    items = "['product ' || hash(i, j) % 20000 FOR j IN range(1 + (hash(i) % 19)::INT)]"
    write(path, f"SELECT array_to_string({items}, ',') FROM range({lines}) AS t(i)")


def write_onehot(path: Path, columns: int, rows: int) -> None:
    cell = "if(i = 0, 'product ' || j, if(hash(i, j) % 100 = 0, '1', '0'))"
    cells = f"[{cell} FOR j IN range({columns})]"
    write(path, f"SELECT array_to_string({cells}, ',') FROM range({rows + 1}) AS t(i)")


def read_with_duckdb(path: Path) -> None:
    with duckdb.connect(config={"preserve_insertion_order": False}) as connection:
        connection.execute("SET enable_progress_bar = false")
        connection.execute(f"CREATE TEMP TABLE lines AS FROM read_csv('{path}')").fetchall()


def read(path: Path) -> None:
    run = Run.open(path, Reading(), Journal())
    with closing(run.engine), run.engine.working():
        assert run.lines


def timed(job, *arguments) -> tuple[float, float]:
    start = perf_counter()
    job(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def apart(job, *arguments) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(timed, job, *arguments).result()


def report(what: str, job, path: Path) -> float:
    seconds, memory = apart(job, path)
    size = path.stat().st_size / 1e6
    print(f"{what:<42}{size:>9,.1f}{seconds:>9.2f}{memory:>9,.0f}", flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="share of the full sizes")
    scale = parser.parse_args().scale
    print(f"{'':<42}{'file MB':>9}{'seconds':>9}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        apart(write_long, path, int(1e9 * scale))
        theirs = report("Long CSV, DuckDB's read_csv", read_with_duckdb, path)
        ours = report("Long CSV, apriori-sql", read, path)
        print(f"  {ours / theirs:.2f} times as long")
        for part in (0.25, 0.5, 1):
            lines = max(100, int(1e6 * scale * part))
            apart(write_baskets, path, lines)
            report(f"Baskets, {lines:,} lines", read, path)
        for columns in (1250, 2500, 5000):
            rows = max(100, int(10_000 * scale))
            apart(write_onehot, path, columns, rows)
            report(f"One-hot, {columns:,} columns of {rows:,} rows", read, path)


if __name__ == "__main__":
    main()
