"""Reshapes the basket, onehot and categorical layouts into lines, in SQL."""

import shlex
from collections.abc import Sequence

from ..engines.base import Engine
from ..errors import InputError
from ..ingest import vocabulary
from ..ingest.raw import RawTable
from ..ingest.vocabulary import is_index
from ..options import Reading
from ..statements import Column, Kind, Relation, Select, Table
from .layout import Layout
from .long import Circumstances, check_expressions, long_lines
from .names import resolve_column
from .operands import Operands
from .transactions import Transactions, numbered_names


def reshape(
    engine: Engine, raw: RawTable, layout: Layout, options: Reading, stable: bool
) -> Transactions:
    """`stable` says that the table is stored, so that reading it again is cheap."""
    if layout.name == "long":
        return long_lines(engine, raw.rows, raw.columns, layout, options, stable)
    check_expressions(engine, raw.rows, options)
    wide = _Wide(engine, raw, layout, options)
    rows, kind = getattr(wide, layout.name)()
    by = tuple(column.name for column in wide.by)
    return Transactions(
        engine,
        rows,
        tuple(column.name for column in wide.tid) or ("tid",),
        kind,
        by,
        without_tid=wide.without_tid(),
        # An index with no title only counts the rows.
        numbered=not wide.tid or (layout.guessed_tid and is_index(layout.tid[0])),
        time_kind=wide.circumstances.time_kind,
        customer_name=wide.circumstances.customer_name,
    )


class _Wide:
    """Rows that each hold a whole basket. A method for each layout gives the stored lines."""

    def __init__(self, engine: Engine, raw: RawTable, layout: Layout, options: Reading) -> None:
        self.engine, self.dialect = engine, engine.dialect
        self.raw, self.layout, self.options = raw, layout, options
        columns = {column.name: column for column in raw.columns}
        self.items = [
            Column(name, "VARCHAR", "text") if layout.packed else columns[name]
            for name in layout.items
        ]
        self.tid = [columns[name] for name in layout.tid]
        self.by = [resolve_column(name, raw.columns) for name in options.by]
        if layout.guessed_tid and not self._names_each_row():
            names = " --tid ".join(map(shlex.quote, layout.tid))
            engine.journal.notice(
                f"Each row is a basket, though some share their {' and '.join(layout.tid)} or have "
                f"none. To merge rows that share one, give --tid {names}."
            )
            self.tid = []
        self.circumstances = Circumstances.of(Operands(engine, raw.rows, raw.columns), options)
        self.keys = [
            *numbered_names("tid", len(self.tid) or 1),
            *numbered_names("by", len(self.by)),
            *self.circumstances.columns,
        ]

    def basket(self) -> tuple[Table, Kind]:
        first = self.items[0]
        if first.kind == "array":
            cells = self.dialect.quote(first.name)
        elif self.layout.separator:
            cells = self._split(first, self.layout.separator)
        else:
            # Numbers share a type, so that 2 and 2.0 are one item.
            numbers = all(column.kind in ("integer", "number") for column in self.items)
            mixed = len({column.type for column in self.items}) > 1 and not numbers
            cells = self._array(self.items, as_text=mixed)
        rows = self._rows(cells)
        if self.layout.separator or (self.raw.delimiter and first.kind == "array"):
            rows = self.dialect.step("layouts/trimmed", keys=self.keys, rows=rows)
        lines = self.dialect.step("layouts/basket", keys=self.keys, rows=rows)
        item = self.engine.columns(lines)[-1]
        if item.kind == "array" or item.type.startswith(("STRUCT", "MAP")):
            raise InputError(
                f"The items in {first.name} are lists or records. They must be single values."
            )
        if item.kind == "text":
            exact = f"{self.dialect.exact_column(item)} AS item"
            lines = Select(self.dialect.select(lines, [*self.keys, exact]).text, lines.purpose)
        return self.engine.store("lines", lines), item.kind

    def onehot(self) -> tuple[Table, Kind]:
        nominal = [column.name in self.raw.nominal for column in self.items]
        cells, names = self._cells(vocabulary.NO, nominal), self._names(nominal)
        yes = self.dialect.literals(vocabulary.YES)
        no = self.dialect.literals((*vocabulary.NO, *vocabulary.NO_NUMBER))
        stray = self.dialect.step("layouts/stray", cells=cells, names=names, yes=yes, no=no)
        for name, cell in self.engine.fetch(stray):
            raise InputError(
                f"The column {name} holds {cell[:60]!r}, where the onehot layout needs 0/1, "
                "true/false, yes/no or a quantity. Correct it, name an id column with --tid or a "
                "segment with --by, or give --layout categorical."
            )
        items = self.dialect.step(
            "layouts/onehot", keys=self.keys, cells=cells, names=names, yes=yes
        )
        return self._lines(items, cells, names)

    def categorical(self) -> tuple[Table, Kind]:
        missing = ("", *self.raw.missing, *self.options.missing)
        nominal = [
            column.name in self.raw.nominal
            or not (column.kind in ("integer", "number") or self.raw.untyped)
            for column in self.items
        ]
        cells, names = self._cells((), nominal), self._names(nominal)
        values = self.dialect.step(
            "layouts/values",
            cells=cells,
            names=names,
            missing=self.dialect.literals(missing),
            no_number=self.dialect.literals(vocabulary.NO_NUMBER),
        )
        ranges = self.dialect.step("layouts/ranges", values=values, bins=self.options.bins)
        stored = self.engine.store("ranges", ranges)
        items = self.dialect.step("layouts/categorical", keys=self.keys, cells=cells, ranges=stored)
        return self._lines(items, cells, names, stored)

    def without_tid(self) -> Select | None:
        if not self.tid or self.layout.guessed_tid:
            return None
        return self.dialect.select(self.raw.rows, "1 AS one", self._lacks_tid())

    def _lacks_tid(self) -> str:
        return " OR ".join(f"{self.dialect.quote(c.name)} IS NULL" for c in self.tid) or "FALSE"

    def _lines(self, items: Select, *used: Relation) -> tuple[Table, Kind]:
        lines = self.dialect.step(
            "layouts/lines", keys=self.keys, items=items, item=self.dialect.exact("item")
        )
        stored = self.engine.store("lines", lines)
        self.engine.drop(*used)
        return stored, "text"

    def _rows(self, cells: str) -> Select:
        """The keys of each row that --where keeps, and its cells as one array."""
        named = [self.dialect.exact_column(column) for column in self.tid]
        tid = named or [self.dialect.row_number]
        keys = [*tid, *(self.dialect.exact_column(column) for column in self.by)]
        keys += self.circumstances.columns.values()
        return self.dialect.step(
            "layouts/rows",
            keys=[f"{key} AS {name}" for key, name in zip(keys, self.keys, strict=True)],
            cells=cells,
            source=self.raw.rows,
            has_tid=f"NOT ({self._lacks_tid()})",
            where=self.dialect.condition(self.options.where, "--where"),
        )

    def _cells(self, absent: tuple[str, ...], nominal: Sequence[bool]) -> Table:
        rows = self._rows(self.layout.packed or self._array(self.items, as_text=True))
        if self.layout.packed and (any(nominal) or not absent):
            rows = self.dialect.step("layouts/trimmed", keys=self.keys, rows=rows)
        cells = self.dialect.step(
            "layouts/cells",
            keys=self.keys,
            rows=rows,
            # A category may well be called 0 or no.
            absent=None if any(nominal) else self.dialect.literals(absent),
        )
        return self.engine.store("cells", cells)

    def _names(self, nominal: Sequence[bool]) -> Table:
        rows = [
            (place, self.raw.title(column.name), is_nominal)
            for place, (column, is_nominal) in enumerate(zip(self.items, nominal, strict=True), 1)
        ]
        types = {"place": "INTEGER", "name": "TEXT", "nominal": "BOOLEAN"}
        names = self.dialect.literal_rows(types, rows, "The columns that give items.")
        return self.engine.store("names", names)

    def _array(self, columns: Sequence[Column], as_text: bool) -> str:
        cells = []
        for column in columns:
            cell = self.dialect.quote(column.name)
            if as_text and column.type != "VARCHAR":
                cell = self.dialect.cast(cell, "TEXT")
            # Columns of different collations cannot share an array.
            collated = column.kind == "text" and not self.raw.format
            cells.append(self.dialect.exact(cell) if collated else cell)
        return self.dialect.array(cells)

    def _split(self, column: Column, separator: str) -> str:
        cell = self.dialect.quote(column.name)
        file = "layouts/bracketed" if separator == "[" else "layouts/split"
        # In brackets, spaces separate items only if the user says so.
        mark = " " * (self.options.delimiter == " ") if separator == "[" else separator
        split = self.dialect.step(file, cell=cell, separator=self.dialect.literal(mark))
        return " ".join(split.text.removeprefix("SELECT").strip().split("\n")).replace("\0", "\n")

    def _names_each_row(self) -> bool:
        tid = [self.dialect.exact_column(column) for column in self.tid]
        missing = " OR ".join(f"{column} IS NULL" for column in tid)
        shared = self.dialect.step("layouts/shared", tid=tid, rows=self.raw.rows, missing=missing)
        return not self.engine.fetch(shared)
