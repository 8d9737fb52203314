"""A real local Spark for the tests: one JVM that is both a session and a Connect server."""

import os
import warnings
from contextlib import contextmanager
from importlib.util import find_spec

import pyarrow
from databases import Database, missing
from servers import free_port
lazy from pyspark.sql import SparkSession

_TYPES = {
    "TEXT": pyarrow.string(),
    "TEXT[]": pyarrow.list_(pyarrow.string()),
    "SMALLINT": pyarrow.int16(),
    "INTEGER": pyarrow.int32(),
    "BIGINT": pyarrow.int64(),
    "DOUBLE PRECISION": pyarrow.float64(),
    "BOOLEAN": pyarrow.bool_(),
    "DATE": pyarrow.date32(),
    "TIMESTAMP": pyarrow.timestamp("us"),
    "NUMERIC(12, 2)": pyarrow.decimal128(12, 2),
}


@contextmanager
def spark_server(folder, master="local[2]"):
    """Gives a classic session, and the URL of its Connect server."""
    if not find_spec("pyspark"):
        missing("needs pyspark: in the project's folder, run pip install -e '.[spark]'")
    os.environ["SPARK_LOCAL_IP"], port = "127.0.0.1", free_port()
    settings = {
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
        "spark.python.sql.dataFrameDebugging.enabled": False,
        "spark.driver.memory": "2g",
        "spark.log.level": "OFF",
        "spark.ui.enabled": False,
        "spark.ui.showConsoleProgress": False,
        # On a few rows, all the time goes to planning and compiling.
        "spark.sql.shuffle.partitions": 2,
        "spark.sql.adaptive.enabled": False,
        "spark.sql.autoBroadcastJoinThreshold": -1,
        "spark.sql.constraintPropagation.enabled": False,
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.codegen.wholeStage": False,
        "spark.sql.codegen.cache.maxEntries": 5000,
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms2g "
        "-XX:ReservedCodeCacheSize=256m",
    }
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "PySpark does not yet", FutureWarning)
        with SparkSession.builder.master(master).config(map=settings).getOrCreate() as session:
            yield session, f"sc://127.0.0.1:{port}"


class SparkDatabase(Database):
    name = "spark"

    def query(self, sql):
        return [tuple(row) for row in self.connection.sql(sql).collect()]

    def create(self, name, columns, types, rows):
        cells = [
            pyarrow.array([row[place] for row in rows], _TYPES[type])
            for place, type in enumerate(types)
        ]
        frame = self.connection.createDataFrame(pyarrow.table(cells, list(columns)))
        frame.write.saveAsTable(name)

    def replay(self, script):
        """The rows of the one statement of a script that gives any."""
        results = [self.connection.sql(sql).collect() for sql in statements(script)]
        (rows,) = filter(None, results)
        return [row.asDict() for row in rows]


def statements(script):
    parts = script.split(";\n")
    return [p for p in parts if any(line and line[:2] != "--" for line in p.splitlines())]
