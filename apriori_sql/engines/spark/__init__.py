"""Spark: a Connect URL, a session or a DataFrame."""

import sys
from typing import Any

from ...journal import Journal
from ...options import Execution
from .dialect import SparkDialect
lazy from .connecting import connect_to
lazy from .engine import Spark

DIALECT = SparkDialect()


def connect(given: Any, journal: Journal, options: Execution, writable: bool) -> Spark | None:
    is_url = isinstance(given, str) and given.lower().startswith("sc://")
    if not (is_url or ("pyspark" in sys.modules and Spark.takes(given))):
        return None
    options.refuse(
        ("memory_limit", "threads", "pull"),
        "does not apply to Spark, where the cluster does the work and has its own settings",
    )
    engine = (
        connect_to(given, journal)
        if is_url
        else Spark(getattr(given, "sparkSession", given), journal)
    )
    try:
        if options.work_schema:
            engine.use_work_schema(options.work_schema)
        if frame := engine.adopt("source", given):
            engine.rows, engine.title = frame, "a Spark DataFrame"
    except BaseException:
        engine.close()
        raise
    return engine
