"""Where a contender finds `transactions` and leaves `result`."""

import io
import tempfile

import duckdb
import psycopg
import pyarrow as pa
import pyarrow.csv


class InDuckDB:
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


class InPostgres:
    def __init__(self, url):
        self.url, self.connection = url, psycopg.connect(url, autocommit=True)
        # A contender that is timed out must not leave its statement running.
        self.query("SET client_connection_check_interval = 500")
        self.query("SET work_mem = '256MB'; SET temp_buffers = '256MB'; SET jit = off")
        self.query("DROP TABLE IF EXISTS result")

    def query(self, sql):
        cursor = self.connection.execute(sql)
        return cursor.fetchall() if cursor.description else []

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
