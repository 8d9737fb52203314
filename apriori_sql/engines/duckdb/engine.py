"""The engine: its settings, transactions and work tables."""

import glob
import re
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import duckdb

from ...errors import AprioriError
from ...journal import Journal
from ...options import Execution
from ...statements import Column, Kind, Select, Table
from ..base import Engine, Existing, Listed, Row
from . import catalog
from .dialect import KEY_BITS, SETTINGS, DuckDBDialect
from .errors import translated
from .publishing import Target, through_parquet
from .settings import ASSUMED, Settings

# DuckDB is slow to parse more rows than this, and can be handed them directly.
MOST_LITERALS = 2000
BATCH_ROWS = 65_536
# A larger join outgrows the processor's cache, and one over arrays does not spill well.
JOIN_ROWS_A_THREAD = 1_000_000
ROW_GROUP = 122_880
# Each arm of a union has to be planned, and to build its own hash tables.
ROWS_AN_ARM, MOST_ARMS = 2_000, 16
ARRAY_BITS = 23
_KINDS: dict[Kind, str] = {
    "array": r".*\]",
    "text": "VARCHAR.*",
    "integer": "U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER",
    "number": "FLOAT|DOUBLE|DECIMAL.*",
    "boolean": "BOOLEAN",
    "other": ".*",
}
_INSTANT = ("PRAGMA", "SET", "RESET", "DROP", "DESCRIBE", "BEGIN", "COMMIT", "ROLLBACK")


class DuckDB(Engine):
    dialect = DuckDBDialect()
    title = "DuckDB"
    # A caller's connection may have others beside it that write.
    is_steady = False

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        journal: Journal,
        options: Execution,
        writable: bool = True,
    ) -> None:
        options.refuse(("pull", "work_schema"), "is for a database server, and DuckDB runs here")
        super().__init__(journal)
        self.connection = connection
        # Whether settings may be changed around a step.
        self._tuned = False
        self._worker = ThreadPoolExecutor(1)
        self._settings = Settings(self._ask, journal)
        # The tables in the plans of what was described, where a table may be written.
        self._scanned: set[str] | None = set() if writable else None

    @classmethod
    def open(
        cls, journal: Journal, options: Execution, path: Path | None = None, writable: bool = False
    ) -> Self:
        """Open a file or, with none, a database in memory."""
        with ExitStack() as resources, translated():
            # The default spill folder is beside the file, where we may not be able to write.
            spill = resources.enter_context(tempfile.TemporaryDirectory(prefix="apriori-sql-"))
            config: dict[str, Any] = {"temp_directory": spill}
            if options.memory_limit:
                config["memory_limit"] = options.memory_limit
            if options.threads:
                config["threads"] = options.threads
            place, read_only = (path.resolve(), not writable) if path else (":memory:", False)
            connection = resources.enter_context(duckdb.connect(place, read_only, config))
            connection.execute("SET enable_progress_bar = false").fetchall()
            engine = cls(connection, journal, options, writable)
            engine.resources, engine.is_steady = resources.pop_all(), True
        if path:
            engine.path, engine.title = path, path.name
        return engine

    @cached_property
    def _threads(self) -> int:
        return int(self._settings.current("threads")["threads"])

    def rounds(self, rows: int) -> int:
        return rows // (self._threads * JOIN_ROWS_A_THREAD) + 1

    def arms(self, rows: int) -> int:
        # A thread takes a whole row group of a table, or one arm of a union.
        arms = min(self._threads, rows // ROWS_AN_ARM + 1, MOST_ARMS)
        return arms if rows < arms * ROW_GROUP else 1

    @contextmanager
    def counting_in_arrays(self) -> Iterator[None]:
        if not self._tuned:
            yield
            return
        # So large an array would not do for every step: it is read by one thread, and cannot spill.
        self.execute(f"SET SESSION perfect_ht_threshold = {ARRAY_BITS}")
        try:
            yield
        finally:
            # If the step ended a transaction, its error says more than this one would.
            with suppress(AprioriError):
                self.execute(f"SET SESSION perfect_ht_threshold = {KEY_BITS}")

    def _translated(self) -> AbstractContextManager[None]:
        return translated()

    def _run(self, sql: str) -> tuple[list[Row], int | None]:
        def run() -> list[Row]:
            return self.connection.execute(sql).fetchall()

        rows = run() if sql.startswith(_INSTANT) else self.interruptibly(run)
        return rows, rows[0][0] if rows and sql.startswith(("CREATE", "INSERT")) else None

    def _ask(self, sql: str) -> list[Row]:
        return self._run(sql)[0]

    def interruptibly[T](self, work: Callable[[], T]) -> T:
        """DuckDB looks for Ctrl-C only between tasks, and one task can be the whole statement."""
        running = self._worker.submit(work)
        try:
            while not wait([running], 0.2).done:
                pass
        finally:
            while not running.done():
                self.connection.interrupt()
                wait([running], 0.02)
        return running.result()

    def write_file(self, select: str, path: Path, options: str) -> int:
        """Write a SELECT's rows to a file, and say how many."""
        copy = f"COPY ({select}) TO {self.dialect.literal(str(path))} ({options})"
        return int(self._run(copy)[0][0][0])

    def append_from(self, origin: Engine, rows: Select, label: str) -> Table:
        """Another engine's rows as a work table, in their order and nearest types."""
        quote, name = self.dialect.quote, f"{self.prefix}{label}_{len(self.journal.statements)}"
        columns = (
            f"{quote(c.name)} {origin.dialect.duckdb_type(c.type)}" for c in origin.columns(rows)
        )
        self.execute(f"CREATE TEMP TABLE {name} ({', '.join(columns)})")
        self.work[name] = rows
        with self.connection.appender(name) as appender:
            for batch in origin.stream(rows):
                appender.append_rows(batch)
        return Table(name)

    def receive(self, label: str, origin: Engine, rows: Table, again: Select | None) -> Table:
        if again:
            return self.store(label, again)
        if origin.size(rows) > MOST_LITERALS:
            return self.append_from(origin, origin.dialect.select(rows), label)
        return super().receive(label, origin, rows, again)

    def write_from(
        self, origin: DuckDB, rows: Select, name: str, existing: Existing, comment: str | None
    ) -> int:
        """Two connections share no tables, so the rows travel as Parquet."""
        cells = [through_parquet(c, self.dialect.quote(c.name)) for c in origin.columns(rows)]
        written, read = map(list, zip(*cells, strict=True))
        with tempfile.TemporaryDirectory(prefix="apriori-sql-") as folder, self.in_order():
            path = Path(folder, "rows")
            origin.write_file(self.dialect.select(rows, written).sql, path, "FORMAT parquet")
            pattern = self.dialect.literal(glob.escape(str(path)))
            file = Table(f"read_parquet({pattern}, hive_partitioning = false)")
            return self.write(self.dialect.select(file, read), name, existing, comment) or 0

    def _stream(self, sql: str) -> Iterator[list[Row]]:
        return self._batches(*self._park(sql))

    def detached(self, select: Select) -> Iterator[list[Row]]:
        with self.recording(select.sql, select.purpose, "result") as statement:
            name, statement.rows = self._park(select.sql)
        return self._batches(name, statement.rows)

    def _park(self, sql: str) -> tuple[str, int]:
        """Any other statement would silently end an open result, so rows wait in a table."""
        name = f"{self.prefix}stream_{len(self.journal.statements)}"
        # A column of the user's may be named rowid, and would hide the table's own.
        places = ", ".join(f"c{place}" for place, _ in enumerate(self._ask(f"DESCRIBE {sql}")))
        with self.in_order():
            total = self._run(f"CREATE TEMP TABLE {name} ({places}) AS {sql}")[1] or 0
        return name, total

    def _batches(self, name: str, total: int) -> Iterator[list[Row]]:
        for start in range(0, total, BATCH_ROWS):
            self._check_open()
            with translated():
                # Row numbers change when the caller commits.
                ((first,),), _ = self._run(f"SELECT min(rowid) + {start} FROM {name}")
                span = f"rowid BETWEEN {first} AND {first + BATCH_ROWS - 1}"
                batch, _ = self._run(f"FROM {name} WHERE {span} ORDER BY rowid ASC")
            yield batch
        with suppress(duckdb.Error):
            self._run(f"DROP TABLE {name}")

    def _describe(self, sql: str) -> list[Column]:
        columns = [
            Column(name, type, next(k for k, p in _KINDS.items() if re.fullmatch(p, type, re.S)))
            for name, type, *_ in self._ask(f"DESCRIBE {sql}")
        ]
        if self._scanned is not None:
            self._scanned |= self._scans(sql)
        return columns

    def _scans(self, sql: str) -> set[str]:
        with self._settings.preferred(catalog.EVERY_PLAN):
            return catalog.scanned(self._ask, sql)

    def tables(self) -> list[Listed]:
        with translated():
            return catalog.tables(self._ask)

    def tables_read(self) -> set[tuple[str, ...]]:
        names = self._scanned or set()
        return {t.parts for t in self.tables() if catalog.is_among(t, names, self.dialect)}

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with ExitStack() as stack:
            with translated():
                # DuckDB has no savepoints: after a failure in the caller's transaction, no
                # setting could be put back. There we do without them, at some cost in speed.
                settings, theirs = self._settings, self._in_transaction()
                self._tuned = not (theirs or settings.locked)
                stack.enter_context(settings.lenient() if theirs else settings.preferred(SETTINGS))
                stack.enter_context(settings.required(ASSUMED))
                if self.work and not self.work.keys() <= self._present():
                    # The caller has rolled back the transaction that made them.
                    self._drop_present()
                    self.work.clear()
                    self.epoch += 1
            yield

    def in_order(self) -> AbstractContextManager[None]:
        """Statements inside keep their rows in the order read."""
        return self._settings.required({"preserve_insertion_order": ("true",)})

    def _in_transaction(self) -> bool:
        ask = "SELECT current_transaction_id()"
        return self._run(ask) == self._run(ask)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        if self._in_transaction():
            yield
            return
        before = dict(self.work)
        self._run("BEGIN")
        try:
            yield
        except BaseException:
            self._run("ROLLBACK")
            self.work = before
            raise
        with translated():
            self._run("COMMIT")

    def check_publishing(self, name: str) -> None:
        target = self.dialect.table_name(name)
        with translated():
            self._run(f"EXPLAIN CREATE OR REPLACE TABLE {target} AS SELECT 1")

    @contextmanager
    def whole(self) -> Iterator[None]:
        with self.undoable(), translated(), self.snapshot():
            yield

    def write(self, rows: Select, name: str, existing: Existing, comment: str | None) -> int | None:
        with self.whole():
            return Target(self, self._ask, self._scans, name).write(rows, existing, comment)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        # The caller may have closed the connection, or lost the transaction, and the tables too.
        with self._worker, self.resources, suppress(duckdb.Error):
            self._drop_present()

    def _present(self) -> set[str]:
        ours = f"temporary AND starts_with(table_name, '{self.prefix}')"
        # Not through `_run`: no thread can start if this is the program's exit.
        found = self.connection.execute(f"SELECT table_name FROM duckdb_tables() WHERE {ours}")
        return {name for (name,) in found.fetchall()}

    def _drop_present(self) -> None:
        if names := self._present():
            self._run(";".join(f"DROP TABLE temp.{name}" for name in names))
