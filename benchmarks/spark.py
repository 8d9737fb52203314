"""apriori-sql beside MLlib's FPGrowth, on one local Spark, from a table to a table of rules.

    python benchmarks/spark.py shop.duckdb 0.05% chess.duckdb 60%

Each DuckDB file has a table transactions(tid, item). Both miners make the rules with one
consequent item and a confidence of 0.5 or more. Each first runs once on a sample, untimed.
"""

import argparse
import json
import logging
import os
import sys
import tempfile
from collections import Counter
from fractions import Fraction
from math import ceil
from pathlib import Path
from time import perf_counter
from urllib.request import urlopen

import duckdb
import release
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession

WARM_UP_BASKETS = 5_000


class StageLabels(logging.Handler):
    """Labels Spark's jobs with the stage that apriori-sql says it is in."""

    def __init__(self, spark):
        super().__init__()
        self.spark = spark

    def emit(self, record):
        if record.levelno == logging.DEBUG:
            self.spark.sparkContext.setJobDescription(record.getMessage().split(":")[0])


def ours(spark, table, baskets, min_count):
    import apriori_sql

    with apriori_sql.mine(spark, table=table, min_count=min_count, max_consequent=1) as result:
        result.rules().into("ours")


def mllib(spark, table, baskets, min_count):
    spark.sparkContext.setJobDescription("FPGrowth")
    grouped = spark.sql(f"SELECT collect_set(item) AS items FROM {table} GROUP BY tid")
    # FPGrowth rounds the support up to a count, in floating point.
    model = FPGrowth(minSupport=(min_count - 0.5) / baskets, minConfidence=0.5).fit(grouped)
    model.associationRules.write.saveAsTable("mllib")


def stages(spark):
    context = spark.sparkContext
    context._jsc.sc().listenerBus().waitUntilEmpty()
    address = f"{context.uiWebUrl}/api/v1/applications/{context.applicationId}/stages"
    with urlopen(f"{address}?status=complete") as answer:
        return {stage["stageId"]: stage for stage in json.load(answer)}


def timed(miner, spark, *job):
    """The seconds in all, the CPU seconds in tasks, and the bytes shuffled by stage."""
    spark.sql(f"DROP TABLE IF EXISTS {miner.__name__}")
    before, start = stages(spark), perf_counter()
    miner(spark, *job)
    seconds, cpu, shuffled = perf_counter() - start, 0, Counter()
    for number, stage in sorted(stages(spark).items()):
        if number not in before:
            cpu += stage["executorCpuTime"] / 1e9
            # A broadcast's jobs have descriptions of their own, and take the last stage's.
            label = stage.get("description", "")
            last = label if label[:1].isupper() else next(reversed(shuffled), "")
            shuffled[last] += stage["shuffleWriteBytes"]
    return seconds, cpu, shuffled


def agreed_rules(spark, baskets):
    sides = "sort_array(antecedent), consequent"
    a = spark.sql(f"SELECT {sides}, count FROM ours")
    b = spark.sql(f"SELECT {sides}, bigint(round(support * {baskets})) FROM mllib")
    if differences := a.exceptAll(b).union(b.exceptAll(a)).take(5):
        raise SystemExit(f"The miners disagree: {differences}")
    return a.count()


def load(spark, path, parquet, table, condition):
    """Gives the number of baskets."""
    with duckdb.connect(path, read_only=True) as connection:
        lines = connection.sql(f"SELECT tid, item FROM transactions WHERE {condition}")
        lines.write_parquet(str(parquet))
        ((baskets,),) = lines.aggregate("count(DISTINCT tid)").fetchall()
    spark.sql(f"DROP TABLE IF EXISTS {table}")
    spark.catalog.createTable(table, str(parquet), "parquet")
    return baskets


def compare(spark, folder, path, support, miners, warm_up):
    share = Fraction(support.removesuffix("%")) / (100 if support.endswith("%") else 1)
    name = Path(path).stem
    if warm_up:
        sample = load(spark, path, folder / "sample.parquet", "sample", f"tid < {WARM_UP_BASKETS}")
        higher = max(min(share * 1.3, (1 + share) / 2), 0.003)
        for miner in miners:
            timed(miner, spark, "sample", sample, ceil(higher * sample))
    baskets = load(spark, path, folder / f"{name}.parquet", "lines", "TRUE")
    print(f"\n{name}: {baskets:,} baskets at {support}", flush=True)
    times = []
    for miner in miners:
        seconds, cpu, shuffled = timed(miner, spark, "lines", baskets, ceil(share * baskets))
        times.append(seconds)
        print(f"{miner.__name__}: {seconds:.1f} s ({cpu:.1f} s of CPU in tasks). Bytes shuffled:")
        for stage, size in shuffled.items():
            print(f"  {stage:<20}{size:>16,}", flush=True)
    if mllib in miners:
        rules = agreed_rules(spark, baskets)
        print(f"Both found {rules:,} rules. MLlib's time over ours: {times[1] / times[0]:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", nargs="+", metavar="FILE SUPPORT")
    parser.add_argument("--memory", default="12g", help="the JVM's heap")
    parser.add_argument("--cold", action="store_true", help="leave out the untimed runs")
    parser.add_argument("--alone", action="store_true", help="leave out MLlib")
    parser.add_argument("--release", metavar="COMMIT", help="time that version of ours instead")
    given = parser.parse_args()
    miners = [ours] if given.alone else [ours, mllib]
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    with tempfile.TemporaryDirectory(prefix="apriori-sql-benchmark-") as folder:
        if given.release:
            sys.path.insert(0, str(release.export(given.release, folder)))
        settings = {
            "spark.driver.memory": given.memory,
            "spark.sql.warehouse.dir": f"{folder}/warehouse",
            # The default of 200 is meant for a cluster.
            "spark.sql.shuffle.partitions": 4 * os.cpu_count(),
            "spark.log.level": "ERROR",
            "spark.ui.showConsoleProgress": False,
            "spark.ui.retainedStages": 20_000,
            "spark.ui.retainedJobs": 20_000,
        }
        with SparkSession.builder.master("local[*]").config(map=settings).getOrCreate() as spark:
            log = logging.getLogger("apriori_sql")
            log.setLevel(logging.DEBUG)
            log.addHandler(StageLabels(spark))
            for path, support in zip(given.cases[::2], given.cases[1::2], strict=True):
                compare(spark, Path(folder), path, support, miners, not given.cold)


if __name__ == "__main__":
    main()
