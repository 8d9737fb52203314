"""Rows and columns as the user has them, before they are known to hold baskets."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ..engines.base import Engine
from ..statements import Column, Relation

SAMPLE_ROWS = 1000
SAMPLE_CELLS = 50_000

# The first rows as text, with "" for an empty cell. A text file's rows may differ in length.
Sample = list[list[str]]


@dataclass(frozen=True)
class Grid:
    rows: Relation
    columns: Sequence[Column]
    sample: Callable[[], Sample]
    # How it was read, for the remark: "CSV", "GBK".
    facts: tuple[str, ...] = ()
    # The user's own names of columns that had to be renamed, such as `a` beside `A`.
    titles: Mapping[str, str] = field(default_factory=dict)
    # Whether the columns have names. None if the first row could be either.
    header: bool | None = True
    # The layout and the id columns, where the format itself tells.
    layout: str | None = None
    index: tuple[str, ...] = ()
    # Columns that the format declares to be categories.
    nominal: frozenset[str] = frozenset()
    # True if the format has no types, so that text may stand for numbers and dates.
    untyped: bool = False
    # Rows of (item, name) that came with the file.
    labels: Relation | None = None
    title_rows: int = 0

    # The rest is for delimited text only.
    delimiter: str | None = None
    # Where each column is on a line, from 1. Columns with nothing in them are left out.
    places: Mapping[str, int] = field(default_factory=dict)
    # Each line as one array, `cells`, however long it is.
    ragged: Relation | None = None
    # The rows with blank ones and repeated headers left in, and the given columns not trimmed.
    bare: Callable[[Collection[str]], Relation] | None = None
    # Gives the grid of a tidy copy, or raises for the malformed line. Told if lines may be ragged.
    mend: Callable[[bool], Grid] | None = None

    def title(self, name: str) -> str:
        return self.titles.get(name, name)


def grid_of(engine: Engine, rows: Relation, **more: Any) -> Grid:
    """The grid of a typed relation. Its rows are looked at only if the layout is in doubt."""
    columns = engine.columns(rows)

    @cache
    def sample() -> Sample:
        first = engine.dialect.select(rows, limit=sample_size(len(columns)))
        return [["" if cell is None else str(cell) for cell in row] for row in engine.fetch(first)]

    return Grid(rows, columns, sample, **more)


def sample_size(width: int) -> int:
    return max(20, min(SAMPLE_ROWS, SAMPLE_CELLS // max(width, 1)))


def distinct_names(titles: Iterable[str]) -> dict[str, str]:
    """Titles by a name that SQL can tell from the others. A blank one is named by position."""
    names: dict[str, str] = {}
    taken = set()
    for place, title in enumerate(titles, 1):
        name = title = title or str(place)
        while name.lower() in taken:
            name += f"_{place}"
        taken.add(name.lower())
        names[name] = title
    return names
