"""The user's table that holds a cache: whether it is one, and reading and writing it whole."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..engines.base import Engine, Listed, find_table
from ..engines.server import Server
from ..errors import AprioriError, InputError
from ..journal import Statement
from ..mining.lattice import Lattice
from ..sources.source import Source
from ..sources.target import check_writable
from ..statements import Select, Table
from .history import Fingerprint, Period, Unfit

# Goes up when the rows change their meaning. A cache in another format is renewed.
FORMAT = 1
# A table that has this column is a cache. One row has JSON in it.
MARK = "apriori_sql_cache"
COMMENT = "Counts that apriori-sql keeps for --cache. If it is dropped, one run goes in full."


@dataclass(frozen=True)
class Stored:
    """Every set of at most `depth` items that reaches its segment's `min_count` in the period."""

    rows: Table
    period: Period
    shape: str
    depth: int | None

    @classmethod
    def of(cls, lattice: Lattice, period: Period, shape: str) -> Stored:
        rows = lattice.engine.dialect.step(
            "cache/rows",
            by=[f"segments.{name}" for name in lattice.census.lines.by],
            segments=lattice.segments,
            items=lattice.items,
            itemsets=lattice.itemsets,
            subsets=lattice.all_subsets,
        )
        return cls(lattice.engine.store("cache", rows), period, shape, lattice.scope.depth)


class CacheTable:
    def __init__(self, source: Source, name: str) -> None:
        self.source, self.engine, self.name = source, source.engine, name
        # What `save` will write.
        self.pending: Stored | None = None
        if source.database is None or self.engine.dialect.traits.distributed:
            raise InputError(
                f"--cache needs a DuckDB or PostgreSQL database to keep its table, and the source "
                f"is {source.title}. Leave it out, or `load` the lines into one."
            )

    def check(self) -> None:
        """Refuse a name that would lose data, by what the run has read so far."""
        try:
            existing = check_writable(self.engine, self.name, self.source)
        except InputError as error:
            raise InputError(str(error).replace("--into", "--cache")) from None
        if self.engine.inline:
            raise InputError("--cache needs work tables. Give --work-schema, or grant TEMP.")
        if existing:
            self._check_is_cache(existing)

    def check_apart(self, target: str) -> None:
        """Refuse to put a result here."""
        names = target, self.name
        alike = len({self.engine.dialect.table_parts(name)[-1].lower() for name in names}) == 1
        if alike and self._place(target) == self._place(self.name):
            raise InputError(f"--cache and --into both name {target}. Give each its own table.")

    def pass_over(self, why: str) -> None:
        self.engine.journal.notice(f"Counted every line, without the cache {self.name}: {why}.")

    def read(self) -> Stored:
        """A copy, which no other job can change."""
        engine, dialect = self.engine, self.engine.dialect
        if not self._find(self.name):
            raise Unfit("it did not exist yet")
        with engine.aside():
            copy = engine.store("cache", dialect.select(self._table))
        try:
            ((text,),) = engine.fetch(dialect.select(copy, MARK, f"{MARK} IS NOT NULL"))
            about = json.loads(text)
            if about["format"] != FORMAT:
                raise Unfit(f"its format was {about['format']}, and this version has {FORMAT}")
            if Fingerprint(*about["checksum"]) != _checksum(engine, copy):
                raise Unfit("its rows did not match their checksum")
            period = Period(about["first"], about["cutoff"], Fingerprint(*about["lines"]))
            return Stored(copy, period, about["shape"], about["depth"])
        except ValueError, KeyError, TypeError:
            raise Unfit("it did not say what it had counted") from None

    def save(self) -> None:
        """Write what is pending. The answer does not depend on it, so a failure is only said."""
        engine, dialect, stored, self.pending = self.engine, self.engine.dialect, self.pending, None
        if stored is None or stored.rows.name not in engine.work:
            return
        engine.journal.begin("Write the cache")
        first = len(engine.journal.statements)
        about = {"format": FORMAT, "shape": stored.shape, "depth": stored.depth}
        about |= stored.period._asdict() | {"checksum": _checksum(engine, stored.rows)}
        rows = dialect.step(
            "cache/table",
            rows=stored.rows,
            about=dialect.literal(json.dumps(about)),
            nulls=["NULL"] * len(engine.columns(stored.rows)),
        )
        try:
            if existing := self._find(self.name):
                self._check_is_cache(existing)
            engine.publish(rows, self.name, existing is not None, COMMENT)
        except AprioriError as error:
            engine.journal.notice(f"The cache {self.name} was not written: {error}")
        # A script that is replayed leaves the cache alone.
        unscripted(engine.journal.statements[first:])

    @contextmanager
    def saved_along(self) -> Iterator[None]:
        """In a server, the commit of a write inside may cost the work tables, so they share it."""
        if not (self.pending and isinstance(self.engine, Server)):
            yield
            return
        with self.engine.whole():
            self.save()
            yield

    def script_from(self, stored: Stored, first: int) -> None:
        """The cache that `stored` came from will be gone, so a script reads its successor."""
        made, copy = self.engine.work[stored.rows.name], self.engine.dialect.select(self._table)
        unscripted(statements := self.engine.journal.statements[first:])
        for statement in statements:
            if statement.sql.endswith(made.sql):
                statement.replay = statement.sql.removesuffix(made.sql) + copy.sql
        _checksum(self.engine, stored.rows)

    @property
    def _table(self) -> Table:
        return Table(self.engine.dialect.table_name(self.name))

    def _find(self, name: str) -> Listed | None:
        engine = self.engine
        return find_table(engine, name, engine.tables_near(engine.dialect.table_parts(name)))

    def _place(self, name: str) -> tuple[str, ...]:
        """The database, schema and name that a table has, or would be created with."""
        dialect, listed = self.engine.dialect, self._find(name)
        fold = str if dialect.case_sensitive else str.lower
        *given, table = map(fold, listed.parts if listed else dialect.table_parts(name))
        if len(given) > 1:
            return *given, table
        ((*here,),) = self.engine.fetch(Select("SELECT current_database(), current_schema()"))
        database, schema = (fold(part or "") for part in here)
        # In DuckDB, a lone qualifier may be the database. Elsewhere that errs on the safe side.
        return database, schema if given in ([], [database]) else given[0], table

    def _check_is_cache(self, table: Listed) -> None:
        """Asks the table itself: a snapshot of the catalog may show an earlier one of that name."""
        refusal = f"{self.name} is not a cache, so it stays. Give --cache another name."
        if table.is_view:
            raise InputError(refusal)
        with self.engine.aside():
            names = self.engine.dialect.select(self._table, f"result.{MARK}", "1 = 0")
            try:
                self.engine.fetch(names)
            except InputError:
                raise InputError(refusal) from None


def unscripted(statements: list[Statement]) -> None:
    """A script will show these only as comments."""
    for statement in statements:
        statement.role, statement.replay = "probe", None


def _checksum(engine: Engine, rows: Table) -> Fingerprint:
    columns = engine.columns(rows)
    counts = engine.dialect.select(rows, where="size IS NOT NULL")
    return Fingerprint.of(engine, counts, [column for column in columns if column.name != MARK])
