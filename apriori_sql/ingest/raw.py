"""Rows and columns as the user has them, before they are known to hold baskets."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Any

from ..errors import AprioriError, InputError
from ..statements import Column, Relation
lazy from ..engines.duckdb import DuckDB

SAMPLE_ROWS = 1000
SAMPLE_CELLS = 50_000

# Rows as text, with "" for an empty cell. A text file's rows may differ in length.
type Sample = list[list[str]]


@dataclass(frozen=True)
class Hints:
    """What is known of a file before it is opened."""

    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    header: bool | None = None
    # The lines above the header or the data.
    skip: int | None = None
    # Columns that it is expected to have.
    names: Collection[str] = ()
    needs_header: bool = False
    comments: bool = True
    is_lookup: bool = False
    # Cells are not trimmed, and a quoted empty one is not NULL.
    verbatim: bool = False


@dataclass(frozen=True)
class RawTable:
    rows: Relation
    columns: Sequence[Column]
    # The first rows. Those of a database stay there.
    sample: Sample = field(default_factory=list)
    # Where each column is in a row of the sample, from 1.
    places: Mapping[str, int] = field(default_factory=dict)
    # How to speak of a file or frame: "GBK CSV". None for a database.
    format: str | None = None
    # The user's own names of columns that had to be renamed, such as `a` beside `A`.
    titles: Mapping[str, str] = field(default_factory=dict)
    # Whether the columns have names. None if the first row could be either.
    header: bool | None = True
    # What the format itself declares: the layout, id columns, categories, rows of (item, name).
    layout: str | None = None
    index: tuple[str, ...] = ()
    nominal: frozenset[str] = frozenset()
    labels: Relation | None = None
    # Columns that it says are no data.
    unused: frozenset[str] = frozenset()
    # True if text may stand for numbers and dates.
    untyped: bool = False
    # What marks a missing category.
    missing: tuple[str, ...] = ()
    # How many rows were left out as what, such as "comment line(s)".
    skipped: Counter[str] = field(default_factory=Counter)
    notes: tuple[str, ...] = ()

    # The rest is for delimited text only.
    delimiter: str | None = None
    header_line: int | None = None
    # `rows`, but with these columns not trimmed.
    untrimmed: Callable[[Collection[str]], Relation] | None = None
    # Each line as one array, `cells`, however long it is.
    lines: Relation | None = None
    # Gives a copy that DuckDB can read, or raises for the bad line. Told if lines may be ragged.
    rewritten: Callable[[bool], RawTable] | None = None
    needs_rewriting: bool = False

    def title(self, name: str) -> str:
        return self.titles.get(name, name)

    @property
    def header_note(self) -> list[str]:
        if self.header_line:
            return [f"header on line {self.header_line:,}"]
        return [] if self.header else ["no header"]

    @property
    def account(self) -> str:
        parts = [counted(number, what) for what, number in self.skipped.items() if number]
        skipped = f"skipped {' and '.join(parts)}" if parts else "no rows skipped"
        return ", ".join([skipped, *self.notes])

    @cached_property
    def cells(self) -> dict[str, Sequence[str]]:
        """The sample by column."""
        found = dict(enumerate(zip_longest(*self.sample, fillvalue=""), 1))
        return {name: found.get(p, [""] * len(self.sample)) for name, p in self.places.items()}

    def read[T](self, ragged: bool, reader: Callable[[RawTable], T]) -> T:
        """Read the rows in place, which is fastest, or else their rewritten copy."""
        try:
            if not self.needs_rewriting:
                return reader(self)
        except AprioriError as error:
            if not (self.rewritten and error.statement and "CSV" in str(error)):
                raise
        assert self.rewritten
        return reader(self.rewritten(ragged))


def typed_table(engine: DuckDB, rows: Relation, format: str, **more: Any) -> RawTable:
    columns = engine.columns(rows)
    texts = "coalesce(CAST(COLUMNS(*) AS TEXT), '')"
    with engine.in_order():
        first = engine.fetch(engine.dialect.select(rows, texts, limit=sample_size(len(columns))))
    places = {column.name: place for place, column in enumerate(columns, 1)}
    return RawTable(rows, columns, list(map(list, first)), places, format, **more)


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


def question(text: str, readings: Mapping[str, str]) -> InputError:
    """The error for several readings: the option for each, and what it would give."""
    width = max(map(len, readings))
    choice = " or ".join(readings) if len(readings) == 2 and width < 20 else "one of"
    lines = (f"  {option:{width}}  {' '.join(s.split()):.70}" for option, s in readings.items())
    return InputError("\n".join([f"{text} Give {choice}:", *map(str.rstrip, lines)]))


def counted(number: int, what: str) -> str:
    """`what` has "(s)" where its plural differs."""
    return f"{number:,} {what.replace('(s)', 's' * (number != 1))}"
