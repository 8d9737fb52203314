"""Reshapes the basket, onehot and categorical layouts into lines, in SQL."""

from collections.abc import Sequence

from ..engines.base import Engine
from ..errors import InputError
from ..ingest import clues
from ..ingest.grid import Grid
from ..options import Reading
from ..statements import Column, Kind, Relation, Select, Table
from .long import Circumstances, check_expressions, long_lines
from .names import resolve_column
from .operands import Operands
from .shape import Layout
from .transactions import Transactions, numbered_names


def reshape(
    engine: Engine, grid: Grid, shape: Layout, options: Reading, stable: bool
) -> Transactions:
    """`stable` says that the grid is stored, so that reading it again is cheap."""
    if shape.name == "long":
        return long_lines(engine, grid.rows, grid.columns, shape, options, stable)
    check_expressions(engine, grid.rows, options)
    wide = _Wide(engine, grid, shape, options)
    rows, kind = getattr(wide, shape.name)()
    by = tuple(column.name for column in wide.by)
    return Transactions(
        engine,
        rows,
        tuple(column.name for column in wide.tid) or ("tid",),
        kind,
        by,
        time_kind=wide.circumstances.time_kind,
        customer_name=wide.circumstances.customer_name,
    )


class _Wide:
    """Rows that each hold a whole basket. A method for each layout gives the stored lines."""

    def __init__(self, engine: Engine, grid: Grid, shape: Layout, options: Reading) -> None:
        self.engine, self.dialect = engine, engine.dialect
        self.grid, self.shape, self.options = grid, shape, options
        columns = {column.name: column for column in grid.columns}
        self.items = [
            Column(name, "VARCHAR", "text") if shape.packed else columns[name]
            for name in shape.items
        ]
        self.tid = [columns[name] for name in shape.tid]
        self.by = [resolve_column(name, grid.columns) for name in options.by]
        if shape.guessed_tid and not self._names_each_row():
            names = " --tid ".join(shape.tid)
            engine.journal.notice(
                f"Each row is a basket, though some share a {' and '.join(shape.tid)} or have "
                f"none. To merge rows that share one, give --tid {names}."
            )
            self.tid = []
        self.circumstances = Circumstances.of(Operands(engine, grid.rows, grid.columns), options)
        self.keys = [
            *numbered_names("tid", len(self.tid) or 1),
            *numbered_names("by", len(self.by)),
            *self.circumstances.columns,
        ]

    def basket(self) -> tuple[Table, Kind]:
        first = self.items[0]
        if first.kind == "array":
            cells = self.dialect.quote(first.name)
        elif self.shape.separator:
            cells = self._split(first, self.shape.separator)
        else:
            mixed = len({column.type for column in self.items}) > 1
            cells = self._array(self.items, as_text=mixed)
        rows = self._rows(cells)
        if self.shape.separator or (self.grid.untyped and first.type == "VARCHAR[]"):
            rows = self.dialect.step("layouts/trimmed", keys=self.keys, rows=rows)
        lines = self.dialect.step("layouts/basket", keys=self.keys, rows=rows)
        item = self.engine.columns(lines)[-1]
        if item.kind == "array" or item.type.startswith(("STRUCT", "MAP")):
            raise InputError(
                f"The items in {first.name} are lists or records. They must be single values."
            )
        if item.kind == "text":
            exact = f"{self.engine.dialect.exact_column(item)} AS item"
            lines = Select(self.dialect.select(lines, [*self.keys, exact]).text, lines.purpose)
        return self.engine.store("lines", lines), item.kind

    def onehot(self) -> tuple[Table, Kind]:
        nominal = [column.name in self.grid.nominal for column in self.items]
        cells, names = self._cells(clues.NO, nominal), self._names(nominal)
        yes = self.dialect.literals(clues.YES)
        no = self.dialect.literals((*clues.NO, *clues.NO_NUMBER))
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
        missing = ("", "?") if self.grid.untyped else ("",)
        nominal = [
            column.name in self.grid.nominal
            or not (column.kind in ("integer", "number") or self.grid.untyped)
            for column in self.items
        ]
        cells, names = self._cells((), nominal), self._names(nominal)
        values = self.dialect.step(
            "layouts/values",
            cells=cells,
            names=names,
            missing=self.dialect.literals(missing),
            no_number=self.dialect.literals(clues.NO_NUMBER),
        )
        ranges = self.dialect.step("layouts/ranges", values=values, bins=self.options.bins)
        stored = self.engine.store("ranges", ranges)
        items = self.dialect.step("layouts/categorical", keys=self.keys, cells=cells, ranges=stored)
        return self._lines(items, cells, names, stored)

    def _lines(self, items: Select, *used: Relation) -> tuple[Table, Kind]:
        lines = self.dialect.step(
            "layouts/lines", keys=self.keys, items=items, item=self.dialect.exact("item")
        )
        stored = self.engine.store("lines", lines)
        self.engine.drop(*used)
        return stored, "text"

    def _rows(self, cells: str) -> Select:
        """The keys of each row that --where keeps, and its cells as one array."""
        named = [self.engine.dialect.exact_column(column) for column in self.tid]
        tid = named or [self.dialect.row_number]
        keys = [*tid, *(self.engine.dialect.exact_column(column) for column in self.by)]
        keys += self.circumstances.columns.values()
        present = (f"{self.dialect.quote(column.name)} IS NOT NULL" for column in self.tid)
        return self.dialect.step(
            "layouts/rows",
            keys=[f"{key} AS {name}" for key, name in zip(keys, self.keys, strict=True)],
            cells=cells,
            source=self.grid.rows,
            has_tid=" AND ".join(present) or "TRUE",
            where=self.engine.dialect.condition(self.options.where, "--where"),
        )

    def _cells(self, absent: tuple[str, ...], nominal: Sequence[bool]) -> Table:
        rows = self._rows(self.shape.packed or self._array(self.items, as_text=True))
        if self.shape.packed and (any(nominal) or not absent):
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
            (place, self.grid.title(column.name), is_nominal)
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
            collated = column.kind == "text" and not self.grid.facts
            cells.append(self.dialect.exact(cell) if collated else cell)
        return self.dialect.array(cells)

    def _split(self, column: Column, separator: str) -> str:
        cell = self.dialect.quote(column.name)
        if separator != "[":
            split = self.dialect.step(
                "layouts/split", cell=cell, separator=self.dialect.literal(separator)
            )
        else:
            split = self.dialect.step("layouts/bracketed", cell=cell)
        return " ".join(split.text.removeprefix("SELECT").strip().split("\n")).replace("\0", "\n")

    def _names_each_row(self) -> bool:
        tid = [self.engine.dialect.exact_column(column) for column in self.tid]
        missing = " OR ".join(f"{column} IS NULL" for column in tid)
        shared = self.dialect.step("layouts/shared", tid=tid, rows=self.grid.rows, missing=missing)
        return not self.engine.fetch(shared)
