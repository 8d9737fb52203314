"""What a report shows of a result. The database chooses it, with the steps in sql/report/."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from math import isqrt
from typing import Any

from ...engines.base import Engine
from ...mining.lattice import Lattice
from ...selection.ranking import Selection
from ...statements import Relation, Select
from ..text import harmless, named
from .kinds import kind_of

STAGE = "Report"
# The most rows on a page.
ROOM = 20_000
BARS = 15


@dataclass(frozen=True)
class Entry:
    """A row of the result."""

    index: int
    segment: str | None
    # The names in each of its kind's sides.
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
        self,
        engine: Engine,
        selection: Selection,
        lattice: Lattice | None,
        dictionary: Select | None,
        room: int,
    ) -> None:
        self.name, self.columns, self.figures = selection.kind, selection.columns, selection.figures
        self.kind = kind_of(selection)
        # A result's own columns start with its items.
        self.by = self.columns[: self.columns.index(self.kind.sides[0].removesuffix("_name"))]
        self._engine, self._step = engine, engine.dialect.step
        self._lattice, self._dictionary, self._room = lattice, dictionary, room

        by, own = selection.order[: len(self.by)], selection.order[len(self.by) :]
        best = [*self.kind.best, *by, *own] if self.kind.best else [*own, *by]
        # The figure that says which rows are best, if one does.
        words = re.findall(r"\w+", best[0])
        self.sort = next((name for name in self.figures if name in words), None)
        self.ascending = "DESC" not in words
        self.numbered = engine.store(
            "numbered", self._step("report/numbered", rows=selection.rows, best=best, by=by)
        )
        self.total = engine.size(self.numbered)
        # How many rows are there for being the best, when not all fit.
        self.best = room * 2 // 5 if self.kind.axes else room
        self.shown = engine.store("shown", self._chosen()) if self.total > room else self.numbered

    @cached_property
    def baskets(self) -> dict[str | None, int]:
        """Of each segment that was mined."""
        if self._lattice is None:
            return {}
        columns = [*self._lattice.census.lines.by, "baskets"]
        found = self._engine.fetch(self._engine.dialect.select(self._lattice.segments, columns))
        return {_segment(by): baskets for *by, baskets in found}

    @cached_property
    def frequencies(self) -> list[Frequency]:
        """Commonest first."""
        if self._lattice is None or self._dictionary is None:
            return []
        frequencies = self._step(
            "report/frequencies",
            by=self._lattice.census.lines.by,
            codes=self._lattice.census.lines.codes,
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
            sides = [_names(row[side]) for side in self.kind.sides]
            entries.append(Entry(index, _segment(values[: len(self.by)]), sides, row))
        return entries

    def _chosen(self) -> Select:
        best = self._step("report/best", rows=self.numbered, most=self.best)
        if not self.kind.axes:
            return best
        return self._step(
            "report/selection",
            rows=self.numbered,
            best=best,
            members=self._members(self.numbered),
            of_items=self.best,
            y=self.kind.axes[1],
            grid=isqrt(self._room // 5),
        )

    def _members(self, rows: Relation) -> Select:
        return self._step("report/members", rows=rows, items=" || ".join(self.kind.sides))


@contextmanager
def digested(
    engine: Engine,
    selection: Selection,
    lattice: Lattice | None,
    dictionary: Select | None,
    room: int = ROOM,
) -> Iterator[Digest]:
    journal = engine.journal
    before = journal.stage
    journal.begin(STAGE)
    try:
        digest = Digest(engine, selection, lattice, dictionary, room)
        yield digest
        engine.drop(digest.shown, digest.numbered)
    finally:
        journal.stage = before


def _name(value: Any) -> str:
    return harmless(named(value)) or '""'


def _names(items: Any) -> list[str]:
    return [_name(item) for item in (items if isinstance(items, list) else [items])]


def _segment(values: list[Any]) -> str | None:
    return _name(values) if len(values) > 1 else _name(values[0]) if values else None
