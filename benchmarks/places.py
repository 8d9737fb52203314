"""Where a contender finds `transactions` and leaves `result`."""

import io
import resource
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress

import duckdb
import psutil
import psycopg
import pyarrow as pa
import pyarrow.csv


class Place:
    peak = 0

    @contextmanager
    def watching_memory(self):
        yield
        unit = 1 if sys.platform == "darwin" else 1024
        self.peak = self.peak or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit

    def of_result(self, aggregates):
        return self.query(f"SELECT {aggregates} FROM result")[0]


class InDuckDB(Place):
    """The data stays in its file, read-only; the result goes to memory. No path: toy data."""

    def __init__(self, path, memory_limit=None):
        self._spill = tempfile.TemporaryDirectory()
        limit = {"memory_limit": memory_limit} if memory_limit else {}
        self.connection = duckdb.connect(config={"temp_directory": self._spill.name, **limit})
        if path is None:
            self.query(
                "CREATE TABLE transactions AS SELECT i // 2 tid, i % 4 item FROM range(9) r(i)"
            )
            return
        self.query(f"ATTACH '{path}' AS data (READ_ONLY)")
        self.query("SET search_path = 'memory.main,data.main'")

    def query(self, sql):
        return self.connection.execute(sql).fetchall()

    def analyze(self, table):
        pass

    def baskets(self):
        lists = self.connection.sql("SELECT list(item) FROM transactions GROUP BY tid")
        return lists.to_arrow_table().column(0).combine_chunks()

    def write(self, table):
        self.connection.register("found", table)
        self.query("CREATE TABLE result AS FROM found")


class InPostgres(Place):
    _folder = None

    def __init__(self, url):
        self.url, self.connection = url, psycopg.connect(url, autocommit=True)
        # A contender that is timed out must not leave its statement running.
        self.query("SET client_connection_check_interval = 500")
        self.query("SET work_mem = '256MB'; SET temp_buffers = '256MB'; SET jit = off")
        self.query("DROP TABLE IF EXISTS result")

    def query(self, sql):
        cursor = self.connection.execute(sql)
        return cursor.fetchall() if cursor.description else []

    def result_file(self):
        self._folder = self._folder or tempfile.TemporaryDirectory()
        return f"{self._folder.name}/result.parquet"

    def of_result(self, aggregates):
        if not self._folder:
            return super().of_result(aggregates)
        return duckdb.read_parquet(self.result_file()).aggregate(aggregates).fetchall()[0]

    @contextmanager
    def watching_memory(self):
        """The peak is that of the command's server processes, if they are on this machine."""
        done = threading.Event()

        def watch():
            asked = "SELECT pid FROM pg_stat_activity WHERE application_name = 'apriori-sql'"
            with psycopg.connect(self.url, autocommit=True) as connection:
                while not done.wait(0.25):
                    used = sum(_memory(pid) for (pid,) in connection.execute(asked))
                    self.peak = max(self.peak, used)

        threading.Thread(target=watch, daemon=True).start()
        with super().watching_memory():
            yield
        done.set()

    def analyze(self, table):
        self.query(f"ANALYZE {table}")

    def baskets(self):
        text = io.BytesIO()
        with self.connection.cursor().copy(
            "COPY transactions TO STDOUT (FORMAT csv, HEADER)"
        ) as copy:
            for block in copy:
                text.write(block)
        lines = pyarrow.csv.read_csv(pa.BufferReader(text.getbuffer()))
        lists = duckdb.from_arrow(lines).aggregate("list(item)", "tid")
        return lists.to_arrow_table().column(0).combine_chunks()

    def write(self, table):
        self.load(duckdb.from_arrow(table), "result")

    def load(self, relation, name):
        names = [f'"{column}"' for column in relation.columns]
        types = [str(type).replace("DOUBLE", "FLOAT8") for type in relation.types]
        self.query(
            f"CREATE TABLE {name} ({', '.join(map(' '.join, zip(names, types, strict=True)))})"
        )
        cells = (
            f"translate({column}::TEXT, '[]', '{{}}')" if type.endswith("]") else column
            for column, type in zip(names, types, strict=True)
        )
        with tempfile.NamedTemporaryFile(suffix=".csv") as file:
            relation.project(", ".join(cells)).write_csv(
                file.name, header=False, use_tmp_file=False
            )
            with self.connection.cursor().copy(f"COPY {name} FROM STDIN (FORMAT csv)") as copy:
                while block := file.read(1 << 20):
                    copy.write(block)


@contextmanager
def in_scratch_schema(url, lines):
    """Gives a URL at which the DuckDB relation is the table `transactions`."""
    url += f"{'&' if '?' in url else '?'}options=-csearch_path%3Dapriori_benchmark"
    database = InPostgres(url)
    database.query("CREATE SCHEMA apriori_benchmark")
    try:
        database.load(lines, "transactions")
        database.query("VACUUM ANALYZE transactions")
        yield url
    finally:
        database.query("DROP SCHEMA apriori_benchmark CASCADE")


def _memory(pid):
    """The bytes that a server process has to itself."""
    with suppress(psutil.Error):
        if (process := psutil.Process(pid)).name() == "postgres":
            memory = process.memory_info()
            return memory.rss - getattr(memory, "shared", 0)
    return 0
