"""What a report shows of a result. The database chooses it, with the steps in sql/report/."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import Any

from ...engines.base import Engine
from ...errors import InputError
from ...mining.lattice import Lattice
from ...selection.ranking import Selection
from ...statements import Relation, Select
from ..text import harmless, keys, named
from .kinds import KINDS

STAGE = "Report"
# The most rows on a page.
ROOM = 20_000
BARS = 15


@dataclass(frozen=True)
class Entry:
    """A rule or an itemset."""

    index: int
    segment: str | None
    # The antecedent and the consequent, or the items alone.
    sides: list[list[str]]
    row: dict[str, Any]


@dataclass(frozen=True)
class Frequency:
    segment: str | None
    item: str
    count: int
    support: float


class Digest:
    """Each part is fetched when first read."""

    def __init__(
        self, selection: Selection, lattice: Lattice, dictionary: Select, room: int
    ) -> None:
        self.kind, self.columns = selection.kind, selection.columns
        self.by = keys(self.columns)
        self._engine, self._step = lattice.engine, lattice.engine.dialect.step
        self._lattice, self._dictionary, self._room = lattice, dictionary, room
        by, best = selection.order[: len(self.by)], selection.order[len(self.by) :]
        # The column that says which rows are best.
        quote = self._engine.dialect.quote
        self.sort = next(name for name in self.columns if best[0].startswith(quote(name)))
        self.ascending = not best[0].removeprefix(quote(self.sort)).startswith(" DESC")
        self.numbered = self._engine.store(
            "numbered", self._step("report/numbered", rows=selection.rows, best=best + by, by=by)
        )
        self.total = self._engine.size(self.numbered)
        # How many rows are there for being the best, when not all fit.
        self.best = room * 2 // 5
        self.shown = self.numbered
        if self.total > room:
            chosen = self._step(
                "report/selection",
                rows=self.numbered,
                members=self._members(self.numbered),
                y=KINDS[self.kind].axes[1],
                best=self.best,
                of_items=self.best,
                grid=isqrt(room // 5),
            )
            self.shown = self._engine.store("shown", chosen)

    @cached_property
    def frequencies(self) -> list[Frequency]:
        """Commonest first."""
        frequencies = self._step(
            "report/frequencies",
            by=self._lattice.census.lines.by,
            dictionary=self._dictionary,
            items=self._lattice.items,
            segments=self._lattice.segments,
            members=self._members(self.shown),
            commonest=BARS,
            most=self._room * 3,
        )
        return [
            Frequency(_segment(by), _name(item), count, support)
            for *by, item, count, support in self._engine.fetch(frequencies)
        ]

    @cached_property
    def entries(self) -> list[Entry]:
        """Best first."""
        shown = self._engine.dialect.select(self.shown, order=["apriori_place"])
        entries = []
        for index, (*values, _, _) in enumerate(self._engine.fetch(shown)):
            row = dict(zip(self.columns, values, strict=True))
            sides = [_names(row[side]) for side in KINDS[self.kind].sides]
            entries.append(Entry(index, _segment(values[: len(self.by)]), sides, row))
        return entries

    def _members(self, rows: Relation) -> Select:
        return self._step("report/members", rows=rows, items=" || ".join(KINDS[self.kind].sides))


@contextmanager
def digested(
    engine: Engine,
    selection: Selection,
    lattice: Lattice | None,
    dictionary: Select | None,
    room: int = ROOM,
) -> Iterator[Digest]:
    if lattice is None or dictionary is None:
        raise InputError(
            f"Reports and charts are for mined rules and itemsets, not {selection.kind}. "
            "Write an .xlsx or .csv file."
        )
    journal = engine.journal
    before = journal.stage
    journal.begin(STAGE)
    try:
        digest = Digest(selection, lattice, dictionary, room)
        yield digest
        lattice.engine.drop(digest.shown, digest.numbered)
    finally:
        journal.stage = before


def _name(value: Any) -> str:
    return harmless(named(value)) or '""'


def _names(items: Any) -> list[str]:
    return [_name(item) for item in (items if isinstance(items, list) else [items])]


def _segment(values: list[Any]) -> str | None:
    return _name(values) if len(values) > 1 else _name(values[0]) if values else None
