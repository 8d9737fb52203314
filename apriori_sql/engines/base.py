"""What every engine offers, and the one place where a run's SQL is recorded and executed."""

import secrets
import tempfile
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from time import perf_counter
from typing import Any, Literal
lazy import pickle

from ..errors import AprioriError, DatabaseError, InputError
from ..journal import Journal, Role, Statement, script
from ..statements import Column, Dialect, Relation, Select, Table, reference, union
from .parts import Part, Split

type Row = tuple[Any, ...]
# What becomes of a table that is there already.
type Existing = Literal["refuse", "replace", "append"]

WORK_PREFIX = "_ap_"
# The most rows that are written into one statement.
MAX_LITERALS = 1_000_000


@dataclass(frozen=True)
class Listed:
    """A table or view in the catalog. `visible` says that its last part alone finds it."""

    parts: tuple[str, ...]
    visible: bool
    is_view: bool


@contextmanager
def spooling() -> Iterator[None]:
    """Explains a failure to keep rows in a temporary file."""
    try:
        yield
    except OSError as error:
        raise DatabaseError(
            f"Could not keep the rows in {tempfile.gettempdir()}: {error.strerror}. "
            "Free space there, or set TMPDIR."
        ) from None


class Engine(ABC):
    dialect: Dialect
    # How to speak of the database. Never holds a password.
    title: str
    # The file that it is in, which no output may overwrite.
    path: Path | None = None
    # The source's rows, if the engine was given a frame of its own kind in place of a database.
    rows: Table | None = None
    # Whether a table reads the same twice within `snapshot`.
    has_snapshot = True
    # Whether it does so throughout `working` too, if it does within `snapshot`.
    is_steady = True
    # Whether work tables stay until `close`, so that they can be looked at.
    keeps_work = False

    def __init__(self, journal: Journal, inline: bool = False) -> None:
        self.journal = journal
        # Steps become common table expressions, and nothing is created.
        self.inline = inline
        # Goes up when the engine had to give up its work tables before `close`.
        self.epoch = 0
        self.prefix = f"{WORK_PREFIX}{secrets.token_hex(3)}_"
        self.work: dict[str, Select] = {}
        # What we opened and must close: nothing, on a caller's connection.
        self.resources = ExitStack()
        self._labels: Counter[str] = Counter()
        self._closed = self._busy = False

    @abstractmethod
    def _run(self, sql: str) -> tuple[list[Row], int | None]:
        """Execute, and give the rows returned and the number of rows written."""

    @abstractmethod
    def _stream(self, sql: str) -> Iterator[list[Row]]:
        """Execute, and give the rows in batches."""

    @abstractmethod
    def _describe(self, sql: str) -> list[Column]:
        """The columns of a SELECT, without running it."""

    @abstractmethod
    def _translated(self) -> AbstractContextManager[None]:
        """Turns the driver's errors into ours."""

    @abstractmethod
    def tables(self) -> list[Listed]:
        """The user's tables and views."""

    @abstractmethod
    def _in_use(self) -> AbstractContextManager[None]:
        """Readies the connection for our statements, and afterwards puts it back as it was."""

    @abstractmethod
    def close(self) -> None:
        """Drop the work tables, and close the connection if it is ours. Safe to repeat."""

    def frame(self) -> tuple[list[str], list[str]]:
        """The statements that open and close a script."""
        return self.dialect.frame([] if self.inline else list(self.work))

    def script(self, statements: list[Statement]) -> str:
        """The statements as a script that replays."""
        opening, closing = (
            [Statement(sql, "", "step", "") for sql in part] for part in self.frame()
        )
        return script([*opening, *statements, *closing])

    def adopt(self, label: str, given: Any) -> Table | None:
        """A caller's frame as a table until `close`, if it is one of the engine's own kind."""
        return None

    def receive(self, label: str, origin: Engine, rows: Table, again: Select | None) -> Table:
        """A table of a local DuckDB as a work table. `again` reads its rows from their file."""
        if (size := origin.size(rows)) > MAX_LITERALS:
            raise InputError(
                f"There are {size:,} rows, and at most {MAX_LITERALS:,} can be sent. "
                "Put them in a table of the database, and give its name."
            )
        types = {column.name: _portable(column.type) for column in origin.columns(rows)}
        # As text, since Python's own values would lose an infinite date or a nanosecond.
        texts = [
            origin.dialect.cast(origin.dialect.quote(name), "TEXT" + "[]" * type.endswith("[]"))
            for name, type in types.items()
        ]
        values = origin.fetch(origin.dialect.select(rows, texts))
        return self.store(
            label, self.dialect.literal_rows(types, values, "The rows that were given.")
        )

    def tables_near(self, *names: tuple[str, ...]) -> list[Listed]:
        """At least the tables that these names, in parts, may mean."""
        return self.tables()

    def tables_read(self) -> set[tuple[str, ...]]:
        """The tables behind all that was described so far, in the parts that `tables` gives."""
        return set()

    def check_publishing(self, name: str) -> None:
        """Refuse now if `publish` is sure to fail."""
        return

    def publish(
        self, rows: Select, name: str, replace: bool, comment: str | None = None
    ) -> int | None:
        """Store rows as the user's table, with its comment, whole or not at all. Say how many."""
        return self.write(rows, name, "replace" if replace else "refuse", comment)

    def write(self, rows: Select, name: str, existing: Existing, comment: str | None) -> int | None:
        """`publish`, which may also append."""
        raise InputError(f"No table can be written in {self.title}.")

    def whole(self) -> AbstractContextManager[None]:
        """The tables that are written and changed inside are so together, or not at all."""
        return self.undoable()

    def reserve(self, name: str) -> None:
        """Keep other writers off a table, and see all that they wrote, until we have written it."""
        return

    def _check_open(self) -> None:
        if self._closed:
            raise InputError("The result is closed. Read its rows inside the `with` block.")

    @contextmanager
    def working(self) -> Iterator[None]:
        """Brackets each use of the engine. A caller's connection is as it was outside. Nests."""
        self._check_open()
        nested, self._busy = self._busy, True
        try:
            with nullcontext() if nested else self._in_use():
                yield
        finally:
            self._busy = nested

    def snapshot(self) -> AbstractContextManager[None]:
        """Statements inside see one state of the source."""
        return nullcontext()

    def aside(self) -> AbstractContextManager[None]:
        """What is read inside is no part of the source: it may be reloaded, or written."""
        return nullcontext()

    @contextmanager
    def recording(self, sql: str, purpose: str, role: Role) -> Iterator[Statement]:
        """Record a statement before it runs, so that the saved script cannot differ."""
        statement = Statement(sql, purpose, role, self.journal.stage)
        self.journal.statements.append(statement)
        start = perf_counter()
        try:
            with self._translated():
                yield statement
        except AprioriError as error:
            error.statement = error.statement or sql
            # The user may go on after an error, and the script must still replay.
            statement.role = "probe"
            raise
        statement.seconds = perf_counter() - start

    @contextmanager
    def undoable(self) -> Iterator[None]:
        """If the statements inside fail they are undone, so a script must not replay any."""
        first = len(self.journal.statements)
        try:
            yield
        except BaseException:
            for statement in self.journal.statements[first:]:
                statement.role = "probe"
            raise

    def execute(self, sql: str, purpose: str = "") -> int | None:
        with self.recording(sql, purpose, "step") as statement:
            _, statement.rows = self._run(sql)
        return statement.rows

    def store(self, label: str, select: Select) -> Table:
        """Materialise a SELECT as a work table. The label is ours, never the user's text."""
        self._labels[label] += 1
        again = self._labels[label]
        name = self._work_name(label if again == 1 else f"{label}_v{again}")
        rows = None if self.inline else self._create(name, select)
        self.work[name] = select
        return Table(name, rows)

    def processes(self, rows: int) -> int:
        """How many parts of a step over this many rows it is best to run side by side."""
        return 1

    def rounds(self, rows: int) -> int:
        """In how many statements it is best to join this many rows."""
        return 1

    def arms(self, rows: int) -> int:
        """In how many parts a step must read a table of so few rows, for all threads to work."""
        return 1

    def store_split(self, label: str, step: Split, rows: int, rounds: int = 1) -> Table:
        """Store a step over this many rows, in as many parts as can run side by side.

        With more `rounds` there are as many times the parts, and a statement for each round.
        """
        at_once = self.processes(rows)
        parts = (step(Part(number, at_once * rounds)) for number in range(at_once * rounds))
        tables = [self._store_parts(label, some) for some in batched(parts, at_once, strict=True)]
        if rounds == 1:
            return tables[0]
        whole = self.store(label, union(tables))
        self.drop(*tables)
        return whole

    def counting_in_arrays(self) -> AbstractContextManager[None]:
        """The steps inside only count, by integer keys that may span a few million."""
        return nullcontext()

    def _store_parts(self, label: str, parts: Sequence[Select]) -> Table:
        (part,) = parts
        return self.store(label, part)

    def store_numbered(self, label: str, rows: Select) -> tuple[Table, Relation]:
        """Store rows, and give them also with a `basket` number that has few gaps."""
        if (row_id := self.dialect.traits.row_id) and not self.inline:
            table = self.store(label, rows)
            return table, Table(f"(SELECT {row_id} AS basket, * FROM {table.name})")
        table = self.store(label, self.dialect.step("prepare/numbered", baskets=rows))
        return table, table

    def _execute_all(self, statements: list[str]) -> None:
        for sql in statements:
            self.execute(sql)

    def _work_name(self, label: str) -> str:
        return self.prefix + label

    def _create(self, name: str, select: Select) -> int | None:
        create, *after = self.dialect.creation(name, select.sql)
        rows = self.execute(create, select.purpose)
        self._execute_all(after)
        return rows

    def drop(self, *relations: Relation | None) -> None:
        """Free those of the relations that are work tables."""
        if self.keeps_work:
            return
        for table in relations:
            if isinstance(table, Table) and table.name in self.work and not self.inline:
                self._drop(table.name)
                del self.work[table.name]

    def drop_all_but(self, kept: set[str]) -> None:
        self.drop(*(Table(name) for name in self.work if name not in kept))

    def _drop(self, name: str) -> None:
        self.execute(f"DROP TABLE {name}")

    def fetch(self, select: Select) -> list[Row]:
        """Ask a question that has a small answer. While a script is written, there is none."""
        with self.recording(self.complete(select), select.purpose, "probe") as statement:
            return self._run(statement.sql)[0]

    def size(self, relation: Relation) -> int:
        if isinstance(relation, Table) and relation.rows is not None:
            return relation.rows
        return int(self.fetch(self.dialect.select(relation, "count(*)"))[0][0])

    def stream(self, select: Select, role: Role = "result") -> Iterator[list[Row]]:
        with self.recording(self.complete(select), select.purpose, role) as statement:
            statement.rows = 0
            for batch in self._stream(statement.sql):
                statement.rows += len(batch)
                yield batch

    def detached(self, select: Select) -> Iterator[list[Row]]:
        """The rows in batches that need no `working`, so that the caller's code may run between."""
        with spooling(), ExitStack() as stack:
            spool, batches = stack.enter_context(tempfile.TemporaryFile()), 0
            for batch in self.stream(select):
                pickle.dump(batch, spool)
                batches += 1
            stack.pop_all()

        def read() -> Iterator[list[Row]]:
            with spool:
                spool.seek(0)
                for _ in range(batches):
                    yield pickle.load(spool)

        return read()

    def columns(self, relation: Relation) -> list[Column]:
        with self._translated():
            return self._describe(self.complete(self.dialect.select(relation)))

    def complete(self, select: Select) -> str:
        """The SELECT as a statement: when inline, with the steps it rests on before it."""
        if not self.inline:
            return select.sql
        steps: list[str] = []
        mentions = select.text
        for name, step in reversed(self.work.items()):
            if name in mentions:
                mentions += step.text
                steps.append(self.dialect.common_table(name, reference(step)))
        if not steps:
            return select.sql
        body = self.dialect.select(select) if select.text.startswith("WITH") else select
        return Select("WITH " + ",\n".join(reversed(steps)) + "\n" + body.text).sql


def find_table(engine: Engine, name: str, tables: Sequence[Listed]) -> Listed | None:
    """The table that the engine itself would take this name for."""
    parts = engine.dialect.table_parts(name)
    fold = (lambda text: text) if engine.dialect.case_sensitive else str.lower

    def matches(table: Listed) -> bool:
        typed, full = tuple(map(fold, parts)), tuple(map(fold, table.parts))
        if len(typed) == 1:
            return table.visible and typed == full[-1:]
        return typed in (full, full[-2:], (full[0], full[-1]) if full[1] == "main" else ())

    return next(filter(matches, tables), None)


def _portable(type: str) -> str:
    """The nearest type that every engine has."""
    base, brackets = type.removesuffix("[]"), "[]" * type.endswith("[]")
    if base.endswith(("INT", "INTEGER")):
        return f"BIGINT{brackets}"
    known = base.startswith(("DOUBLE", "FLOAT", "DECIMAL", "BOOLEAN", "DATE", "TIMESTAMP"))
    return (base if known else "TEXT") + brackets
