"""Times apriori-sql beside its release and its peers, from a (tid, item) table to a table of rules.

    python benchmarks/run.py                      # generated data only
    python benchmarks/run.py --data FOLDER real shop

Each run is a fresh process, and the contenders take turns. The best time of each is shown.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import asdict
from math import isclose
from pathlib import Path
from statistics import geometric_mean
from time import perf_counter
from typing import NamedTuple

import duckdb
import release
from contender import OTHER_QUESTIONS
from places import in_scratch_schema
from workloads import PEERS, SLOW, SUITES, prepared

HERE = Path(__file__).parent


class Run(NamedTuple):
    seconds: float
    peak: int
    rows: float
    counts: float
    confidences: float


def run_once(name, workload, place, timeout, arguments):
    """A Run, or why there is none."""
    command = [sys.executable, HERE / "contender.py", name, json.dumps(asdict(workload)), place]
    code = arguments.released if name == "release" else HERE.parent
    environment = os.environ | {"PYTHONPATH": str(code)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        process.stdout.readline()
        try:
            process.wait(timeout)
        except subprocess.TimeoutExpired:
            process.kill()
            return timeout
        return Run(*json.loads(process.stdout.read())) if process.returncode == 0 else None


def patience(name, runs, arguments):
    """A slow peer only needs long enough to show how far behind it is."""
    ours, pyfim = next(iter(runs.values())), runs.get("fpgrowth")
    if name == "rusket" and isinstance(pyfim[0], Run):
        return min(max(2 * pyfim[0].seconds, 3), arguments.timeout)
    if name in SLOW and isinstance(ours[0], Run):
        return min(arguments.patience * ours[0].seconds, arguments.timeout)
    return arguments.timeout


def compare(workload, place, arguments):
    """Prints a line for each contender. Gives each one's time over ours, and agreement."""
    runs = {name: [] for name in workload.contenders if name not in arguments.without}
    for turn in range(arguments.repeats):
        for name, earlier in runs.items():
            if turn and not (isinstance(earlier[0], Run) and earlier[0].seconds < arguments.once):
                continue
            timeout = patience(name, runs, arguments)
            earlier.append(run_once(name, workload, place, timeout, arguments))
    best = {
        name: min((run for run in each if isinstance(run, Run)), default=each[0])
        for name, each in runs.items()
    }
    ours, agreed = next(iter(best.values())), True
    print(f"\n{workload.title}, in {workload.engine}")
    for name, run in best.items():
        if not isinstance(run, Run) or not isinstance(ours, Run):
            ratio = (
                f"{'>' + f'{run / ours.seconds:.0f}':>8}x" if run and isinstance(ours, Run) else ""
            )
            print(f"  {name:<18}" + (f"{f'>{run:.0f}':>8} s{ratio}" if run else "  failed"))
            continue
        same = all(isclose(a, b, rel_tol=1e-7) for a, b in zip(run[2:], ours[2:], strict=True))
        differs = not same and name not in OTHER_QUESTIONS
        # PyFIM leaves out the itemsets that are in every basket.
        known = name in ("fpgrowth", "eclat") and workload.job == "itemsets"
        agreed &= not differs or (known and ours.rows - run.rows == 1)
        print(
            f"  {name:<18}{run.seconds:8.2f} s{run.seconds / ours.seconds:8.2f}x"
            f"{run.peak / 1e6:8,.0f} MB{run.rows:12,.0f} rows{'  differs' * differs}",
            flush=True,
        )
    if not isinstance(ours, Run):
        return {}, False
    times = {name: run.seconds / ours.seconds for name, run in best.items() if isinstance(run, Run)}
    if peers := [times[name] for name in PEERS if name in times]:
        times["the fastest peer"] = min(peers)
    return dict(list(times.items())[1:]), agreed


def time_command(data):
    groceries = next(Path(data).rglob("groceries.csv"), None) if data else None
    commands = [["--help"], ["rules", groceries, "--min-support", "0.1%", "--quiet"]]
    for arguments in commands[: 1 + bool(groceries)]:
        times = []
        for _ in range(7):
            start = perf_counter()
            command = [sys.executable, "-m", "apriori_sql", *arguments]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            times.append(perf_counter() - start)
        print(f"apriori-sql {arguments[0]}: {min(times):.2f} s as a whole process")


def run_suite(suite, arguments, scratch):
    ratios, agreed = defaultdict(list), True
    for workload in SUITES[suite]:
        if arguments.only and workload.data not in arguments.only:
            continue
        path = prepared(workload.data, arguments.data, scratch)
        if path is None or (workload.engine == "postgres" and not arguments.postgres):
            print(f"\n{workload.title}: skipped; needs {'--postgres' if path else '--data'}")
            continue
        if workload.engine == "postgres":
            with (
                duckdb.connect(path, read_only=True) as data,
                in_scratch_schema(arguments.postgres, data.table("transactions")) as url,
            ):
                times, same = compare(workload, url, arguments)
        else:
            times, same = compare(workload, str(path), arguments)
        for name, ratio in times.items():
            ratios[name].append(ratio)
        agreed &= same
    print(f"\n{suite}: the geometric mean of each one's time over the first line's")
    for name, each in ratios.items():
        print(f"  {name:<18}{geometric_mean(each):8.2f}x, of {len(each)}")
    return agreed


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("suites", nargs="*", help=f"of {', '.join(SUITES)}, cli")
    parser.add_argument("--data", help="a folder with NAME.dat, NAME.dat.gz or NAME.duckdb files")
    parser.add_argument("--only", action="append", help="only this data set; repeatable")
    parser.add_argument("--without", action="append", default=[], help="a contender; repeatable")
    parser.add_argument("--release", default=release.COMMIT, metavar="COMMIT", help="to compare")
    parser.add_argument("--postgres", metavar="URL", help="a database for a scratch schema")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--once", type=float, default=12, help="do not repeat a run this long")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for any one run")
    parser.add_argument("--patience", type=float, default=25, help="a slow peer's, in our times")
    arguments = parser.parse_args()
    suites = arguments.suites or ["real"] * bool(arguments.data) + ["shapes", "cli"]
    if unknown := set(suites) - {*SUITES, "cli"}:
        parser.error(f"no suite named {unknown.pop()}")
    print("Each line: time, its ratio to the first line's, peak memory, rows.")
    with tempfile.TemporaryDirectory() as scratch:
        arguments.released = release.export(arguments.release, scratch)
        agreed = [run_suite(suite, arguments, scratch) for suite in suites if suite != "cli"]
    if "cli" in suites:
        time_command(arguments.data)
    sys.exit(0 if all(agreed) else "The results differ.")


if __name__ == "__main__":
    main()
