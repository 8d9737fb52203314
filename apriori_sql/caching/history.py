"""The lines in time: those that a cache has counted, and what has changed since."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import NamedTuple, Self

from ..engines.base import Engine
from ..replay import guarded
from ..sources.transactions import Transactions
from ..statements import Column, Relation, Select, Table, union

# So much of the newest lines stays out of the cache. A late row among them costs nothing.
OPEN_SHARE = 0.005


class Unfit(Exception):
    """Why a cache cannot give the answer."""


class Fingerprint(NamedTuple):
    rows: int
    hashes: int

    @classmethod
    def of(cls, engine: Engine, rows: Relation, columns: Sequence[Column]) -> Self:
        return cls(*_scanned(engine, rows, columns))

    def plus(self, other: Self) -> Fingerprint:
        return Fingerprint(self.rows + other.rows, self.hashes + other.hashes)


def _scanned(
    engine: Engine, rows: Relation, columns: Sequence[Column], ranged: str | None = None
) -> list[int]:
    """A fingerprint, then any range of an integer column. A saved script must find the same."""
    step, hashed, names = engine.dialect.step, "0", list[str]()
    for column in columns:
        names.append(name := engine.dialect.quote(column.name))
        kind = {"integer": column.kind == "integer", "other": column.kind != "integer"}
        hashed = step("cache/hash", columns=names, seed=hashed, column=name, **kind).sql
    found = guarded(engine, step("cache/fingerprint", rows=rows, hash=hashed, ranged=ranged))
    return [int(number) for number in found.split()]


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

    @property
    def _hashed(self) -> list[Column]:
        return [self.columns[name] for name in (*self.key, "item")]

    def fingerprint(self, rows: Relation) -> Fingerprint:
        return Fingerprint.of(self.lines.engine, rows, self._hashed)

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
        cutoff, earlier, gone = self.time(period.cutoff), self.before(period.cutoff).rows, None
        ranged = "tid_1" if self.columns["tid_1"].kind == "integer" else None
        count, hashes, *tids = _scanned(engine, earlier, self._hashed, ranged)
        found = Fingerprint(count, hashes)
        if count < period.lines.rows and self.departed:
            left = self.departed(f"time >= {self.time(period.first)} AND time < {cutoff}")
            gone = engine.store("gone", self.counted(left))
            found = found.plus(self.fingerprint(gone))
        if found != period.lines:
            were, are = period.lines.rows, found.rows
            how = "are not as they were" if were == are else f"were {were:,} and are {are:,}"
            raise Unfit(f"the lines before {period.cutoff} {how}")

        later = dialect.select(self.rows, where=f"time >= {cutoff} OR time IS NULL")
        touched = new = engine.store("new", later)
        changed = union(filter(None, (new, gone)), ", ".join(self.key))
        # Where tids rise with time, no changed basket has other lines, and that saves a scan.
        among = "tid_1 BETWEEN {} AND {}".format(*tids) if tids else None
        if engine.fetch(dialect.select(changed, "1", among, limit=1)):
            same = self.lines.same(self.key, "changed")
            both = dialect.step(
                "cache/touched", new=new, kept=earlier, changed=changed, same_basket=same
            )
            touched = engine.store("touched", both)
        return Change(self, period, touched, gone, count, self.fingerprint(new).rows)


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
