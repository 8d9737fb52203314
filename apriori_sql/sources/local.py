"""Files and frames, which a DuckDB in memory reads and mines."""

from collections.abc import Iterator
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..engines.duckdb import DuckDB
from ..errors import InputError
from ..ingest.formats import read_files
from ..ingest.frames import read_frame, read_pairs
from ..ingest.grid import Grid
from ..ingest.paths import spooled, title_of
from ..ingest.tidy import mending
from ..journal import Journal
from ..options import Execution, Reading
from ..statements import Relation
from .cells import Typing, integer_items
from .inference import infer
from .layouts import reshape
from .long import circumstance_columns, computed_layout, label_column, mentioned
from .names import find_column, resolve_column
from .packing import packed
from .shape import Layout
from .source import Source
from .transactions import Transactions

# Counting the baskets and items of more lines than this would take as long as reading them.
COUNTED_LINES = 5_000_000


def open_data(
    given: Any, paths: tuple[Path, ...], options: Reading, execution: Execution, journal: Journal
) -> Source:
    engine = DuckDB.open(journal, execution)
    with ExitStack() as on_error:
        on_error.callback(engine.close)
        if paths:
            files = [spooled(engine, path) for path in paths]
            title, grid = title_of(paths), read_files(engine, files, options)
        elif options.layout == "long" and isinstance(given, list | tuple | Iterator):
            title, grid = "the pairs", replace(read_pairs(engine, given), facts=("a table",))
        else:
            title, grid = read_frame(engine, given)
        on_error.pop_all()
    return LocalSource(engine, title, paths, grid=grid)


@dataclass
class LocalSource(Source):
    engine: DuckDB
    grid: Grid = field(kw_only=True)

    @property
    def database(self) -> None:
        return None

    def names_table(self, name: str) -> bool:
        return False

    def lines(self, options: Reading) -> Transactions:
        if options.query is not None or computed_layout(self.grid.columns, options):
            return super().lines(options)
        shape = infer(self.grid, options)
        # Rows with no id are numbered as they come.
        with self.engine.in_order() if shape.name != "long" else nullcontext():
            lines, no_tid = mending(
                self.grid, not shape.items, lambda grid: self._read(grid, shape, options)
            )
        self._remark(shape, lines, no_tid)
        return lines

    def _own_rows(self, options: Reading) -> Relation:
        """The typed columns that SQL may read: for --query, all."""
        engine, grid = self.engine, self.grid
        if grid.header is None:
            raise InputError(
                "Cannot tell whether the first row names the columns. Give --header or --no-header."
            )
        words = mentioned(engine.dialect, grid.columns, options)
        named = [*(options.tid or ["tid"]), options.item or "item", *options.by_columns]
        named += [n for n in (options.customer, options.labels, options.taxonomy) if type(n) is str]
        keys = [column.name for name in named if (column := find_column(name, grid.columns))]
        if options.query or len(grid.columns) == 2:
            keys += [column.name for column in grid.columns if column.name.lower() not in words]
        layout = Layout("long", tuple(keys), ())
        rows = mending(grid, False, lambda g: Typing(engine, g, layout, [], words).stored()).rows
        engine.journal.replays &= bool(self.paths)
        size, facts = _counted(engine.size(rows), "row"), ", ".join(grid.facts) or "a table"
        engine.journal.on_remark(f"Read {self.title} as {facts}: {size}.")
        return rows

    def _read(self, grid: Grid, shape: Layout, options: Reading) -> tuple[Transactions, int]:
        engine, dialect = self.engine, self.engine.dialect
        by = [resolve_column(name, grid.columns).name for name in options.by_columns]
        words = mentioned(dialect, grid.columns, options)
        circumstances = circumstance_columns(grid.columns, options)
        by += [n for n in circumstances if n.lower() not in words]
        if label := label_column(grid.columns, options):
            by.append(label.name)
        grid, shape = packed(engine, grid, shape, [*shape.tid, *by, *circumstances], words)
        typing = Typing(engine, grid, shape, by, words)
        grid = typing.stored() if shape.name == "long" else typing.in_place()
        no_tid = 0
        if shape.tid and not shape.guessed_tid:
            missing = " OR ".join(f"{dialect.quote(name)} IS NULL" for name in shape.tid)
            if shape.name == "long":
                missing = f"({missing}) AND {dialect.quote(shape.items[0])} IS NOT NULL"
            no_tid = engine.size(dialect.select(grid.rows, "1", missing))
        try:
            lines = reshape(engine, grid, shape, options, stable=True)
        except InputError as error:
            if "VARCHAR" in str(error) or "No function matches" in str(error):
                typing.explain()
            raise
        if shape.name == "basket" and lines.item_kind == "text" and grid.untyped:
            lines = integer_items(engine, lines)
        return (self._named(lines, grid.labels, options) if grid.labels else lines), no_tid

    def _named(self, lines: Transactions, labels: Relation, options: Reading) -> Transactions:
        """Items take the file's names for them, unless a lookup speaks of them by their ids."""
        if options.taxonomy is not None or options.labels is not None:
            self.labels = labels
            return lines
        step = self.engine.dialect.step
        names = step("source/labels", labels=labels, items=lines.rows)
        named = step("layouts/named", others=lines.others, lines=lines.rows, names=names)
        stored = self.engine.store("lines", named)
        self.engine.drop(lines.rows)
        return replace(lines, rows=stored, item_kind="text")

    def _remark(self, shape: Layout, lines: Transactions, no_tid: int) -> None:
        engine = self.engine
        engine.journal.replays &= bool(self.paths)
        size = engine.size(lines.rows)
        found = [_counted(size, "line")]
        if size <= COUNTED_LINES:
            tid = ", ".join(lines.tid)
            counts = [f"count(DISTINCT ({tid}))", "count(DISTINCT item)"]
            ((baskets, items),) = engine.fetch(engine.dialect.select(lines.rows, counts))
            found = [_counted(baskets, "basket"), _counted(items, "item")]
        skipped = [f"{_counted(self.grid.title_rows, 'title row')}"] * bool(self.grid.title_rows)
        skipped += [f"{_counted(no_tid, 'row')} with no tid"] * bool(no_tid)
        found.append(f"skipped {' and '.join(skipped)}" if skipped else "no rows skipped")
        facts = ", ".join([*self.grid.facts, shape.described(self.grid)])
        engine.journal.on_remark(f"Read {self.title} as {facts}: {', '.join(found)}.")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
