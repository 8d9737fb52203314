"""The lines in time: those that a cache has counted, and what has changed since."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import NamedTuple, Self

from ..engines.base import Engine
from ..replay import guarded
from ..sources.transactions import Transactions
from ..statements import Column, Relation, Select, Table

# So much of the newest lines stays out of the cache. A late row among them costs nothing.
OPEN_SHARE = 0.005


class Unfit(Exception):
    """Why a cache cannot give the answer."""


class Fingerprint(NamedTuple):
    rows: int
    hashes: int

    @classmethod
    def of(cls, engine: Engine, rows: Relation, columns: Sequence[Column]) -> Self:
        """A saved script stops unless it finds the same."""
        step, hashed = engine.dialect.step, "0"
        for column in columns:
            whole = column.kind == "integer"
            name = engine.dialect.quote(column.name)
            hashed = step(
                "cache/hash", seed=hashed, column=name, integer=whole, other=not whole
            ).sql
        found = guarded(engine, step("cache/fingerprint", rows=rows, hash=hashed))
        return cls(*map(int, found.split()))

    def plus(self, other: Self) -> Fingerprint:
        return Fingerprint(self.rows + other.rows, self.hashes + other.hashes)


class Period(NamedTuple):
    """The lines from `first` to just before `cutoff`. Times are as the engine writes them."""

    first: str
    cutoff: str
    lines: Fingerprint


@dataclass(frozen=True)
class History:
    lines: Transactions
    # With --window: the lines before it that meet a condition, read as `lines` were.
    departed: Callable[[str], Relation] | None

    @cached_property
    def rows(self) -> Relation:
        return self.counted(self.lines.rows)

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {column.name: column for column in self.lines.engine.columns(self.rows)}

    @property
    def key(self) -> list[str]:
        return [*self.lines.by, *self.lines.tid]

    def counted(self, rows: Relation) -> Select:
        """All that decides a count. So no option need be compared: the fingerprint shows it."""
        excluded = self.lines.is_excluded
        item = f"CASE WHEN NOT ({excluded}) THEN item END AS item" if excluded else "item"
        return self.lines.engine.dialect.select(rows, [*self.key, item, "time"])

    @cached_property
    def shape(self) -> str:
        """What the fingerprint does not show: the types, and which items never share a set."""
        engine, ancestors = self.lines.engine, self.lines.ancestors
        parts = [f"{column.name} {column.type}" for column in self.columns.values()]
        if ancestors:
            pairs = engine.dialect.select(ancestors, "child, ancestor")
            parts.append(f"taxonomy {Fingerprint.of(engine, pairs, engine.columns(pairs)).hashes}")
        return ", ".join(parts)

    def time(self, text: str) -> str:
        """As a constant, which lets the engine skip most of the table."""
        return f"CAST({self.lines.engine.dialect.literal(text)} AS {self.columns['time'].type})"

    def before(self, cutoff: str) -> Transactions:
        rows = self.lines.engine.dialect.select(self.rows, where=f"time < {self.time(cutoff)}")
        return replace(self.lines, rows=rows, excluded=())

    def fingerprint(self, rows: Relation) -> Fingerprint:
        columns = [self.columns[name] for name in (*self.key, "item")]
        return Fingerprint.of(self.lines.engine, rows, columns)

    def cutoff(self, newest: Relation, lines: int) -> str | None:
        """The time from which the newest of so many lines stay open."""
        engine = self.lines.engine
        step = engine.dialect.step("cache/cutoff", lines=newest, open=ceil(OPEN_SHARE * lines))
        cutoff: str | None = engine.fetch(step)[0][0]
        return cutoff

    def period(self, cutoff: str) -> Period:
        engine, dialect, rows = (
            self.lines.engine,
            self.lines.engine.dialect,
            self.before(cutoff).rows,
        )
        ((first,),) = engine.fetch(dialect.select(rows, dialect.cast("min(time)", "TEXT")))
        return Period(first or cutoff, cutoff, self.fingerprint(rows))

    def since(self, period: Period) -> Change:
        """What has changed, once sure that the lines of the period are as they were."""
        engine, dialect = self.lines.engine, self.lines.engine.dialect
        cutoff, gone = self.time(period.cutoff), None
        found = kept = self.fingerprint(self.before(period.cutoff).rows)
        if kept.rows < period.lines.rows and self.departed:
            left = self.departed(f"time >= {self.time(period.first)} AND time < {cutoff}")
            gone = engine.store("gone", self.counted(left))
            found = kept.plus(self.fingerprint(gone))
        if found != period.lines:
            were, are = period.lines.rows, found.rows
            how = "are not as they were" if were == are else f"were {were:,} and are {are:,}"
            raise Unfit(f"the lines before {period.cutoff} {how}")
        touched = dialect.step(
            "cache/touched",
            key=self.key,
            lines=self.rows,
            gone=gone,
            cutoff=cutoff,
            same_basket=self.lines.same(self.key, "changed"),
        )
        stored = engine.store("touched", touched)
        new = self.fingerprint(dialect.select(stored, where=f"time >= {cutoff} OR time IS NULL"))
        return Change(self, period, stored, gone, kept.rows, new.rows)


@dataclass(frozen=True)
class Change:
    """The baskets that differ from those of a period."""

    history: History
    period: Period
    touched: Table
    gone: Table | None
    # How many lines there are now before the period's cut-off, and how many others.
    kept: int
    new: int

    @property
    def lines(self) -> int:
        return self.kept + self.new

    @property
    def lost(self) -> int:
        return self.period.lines.rows - self.kept

    def sides(self, until: str | None) -> Select:
        """What turns the period's baskets into those of all lines, or of those before a time."""
        time = self.history.time
        return self.history.lines.engine.dialect.step(
            "cache/sides",
            key=self.history.key,
            touched=self.touched,
            gone=self.gone,
            cutoff=time(self.period.cutoff),
            until=until and time(until),
        )
