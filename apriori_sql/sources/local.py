"""Files and frames, which a DuckDB in memory reads and mines."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..engines.duckdb import DuckDB
from ..errors import InputError
from ..ingest.formats import read_files
from ..ingest.frames import read_frame, read_pairs
from ..ingest.paths import spooled, title_of
from ..ingest.raw import Hints, RawTable, counted
from ..journal import Journal
from ..options import Execution, Reading
from ..statements import Relation
from .cells import Typing, blanked, plain_items
from .inference import infer, unclear_header
from .layout import Layout
from .long import circumstance_columns, mentioned
from .names import find_column
from .outcome import check_outcome
from .packing import packed
from .reshaping import reshape
from .source import Source
from .spreadsheets import Spreadsheet, totals_column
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
            title, raw = title_of(paths), read_files(engine, files, _hints(options))
        elif options.layout == "long" and isinstance(given, list | tuple | Iterator):
            title, raw = "the pairs", read_pairs(engine, given)
        else:
            title, raw = read_frame(engine, given)
        on_error.pop_all()
    journal.replays &= bool(paths)
    return LocalSource(engine, title, paths, raw=raw)


def _hints(options: Reading) -> Hints:
    return Hints(
        options.delimiter,
        options.encoding,
        options.sheet,
        options.header,
        options.skip,
        names=[*options.tid, *options.by_columns, *filter(None, [options.item, options.time])],
        needs_header=options.layout == "onehot",
        comments="#" not in options.keep,
    )


@dataclass
class LocalSource(Source):
    engine: DuckDB
    raw: RawTable = field(kw_only=True)

    @property
    def database(self) -> None:
        return None

    def names_table(self, name: str) -> bool:
        return False

    def lines(self, options: Reading) -> Transactions:
        if options.query is not None:
            lines = super().lines(options)
            self._checked(lines, None, options)
            return lines
        layout = infer(self.engine, self.raw, options)
        # Rows with no id are numbered as they come.
        with self.engine.in_order() if layout.name != "long" else nullcontext():
            return self.raw.read(not layout.items, lambda raw: self._read(raw, layout, options))

    def _own_rows(self, options: Reading) -> Relation:
        """Every column, typed, for --query to read."""
        if self.raw.header is None:
            raise unclear_header(self.raw)
        options.refuse(["fill_down"] * bool(options.fill_down), "does not go with --query")
        engine, words = self.engine, mentioned(self.engine.dialect, self.raw.columns, options)
        keys = tuple(c.name for c in self.raw.columns if c.name.lower() not in words)
        layout = Layout("long", keys, ())
        raw = self.raw.read(
            False,
            lambda raw: Typing(engine, blanked(engine, raw, options), layout, [], words).stored(),
        )
        size = counted(engine.size(raw.rows), "row(s)")
        facts = ", ".join([f"{raw.format}", *raw.header_note])
        engine.journal.on_remark(f"Read {self.title} as {facts}: {size}, {raw.account}.")
        return raw.rows

    def _read(self, raw: RawTable, layout: Layout, options: Reading) -> Transactions:
        engine, total = self.engine, totals_column(raw, layout)
        if total and total not in options.keep:
            layout = replace(layout, items=tuple(name for name in layout.items if name != total))
            raw = replace(raw, notes=(f"left out the totals column {total}",))
        sheet = Spreadsheet(engine, layout, options)
        words = mentioned(engine.dialect, raw.columns, options)
        given = (*options.by_columns, options.labels, options.taxonomy)
        by = [c.name for n in given if isinstance(n, str) and (c := find_column(n, raw.columns))]
        circumstances = circumstance_columns(raw.columns, options)
        by += [name for name in circumstances if name.lower() not in words]
        raw, layout = packed(engine, raw, layout, [*layout.tid, *by, *circumstances], words)
        raw = blanked(engine, sheet.without_labels(raw), options, layout.name in ("long", "basket"))
        raw = sheet.filled_down(raw)
        typed = (typing := Typing(engine, raw, layout, by, words)).table()
        if (rest := sheet.without_totals(raw, typed)) is not raw:
            engine.drop(typed.rows)
            typed = (typing := Typing(engine, rest, layout, by, words)).table()
        with typing.explaining():
            lines = reshape(engine, typed, layout, options, stable=True)
        if layout.name != "long":
            lines = plain_items(lines, typed, layout, options)
        if raw.labels:
            lines = self._named(lines, raw.labels, options)
        self._account(typed, lines, sheet.layout, options)
        return lines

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

    def _account(
        self, raw: RawTable, lines: Transactions, layout: Layout, options: Reading
    ) -> None:
        found, left_out = self._checked(lines, layout, options)
        raw = replace(raw, skipped=raw.skipped + Counter({"row(s) with no tid": left_out}))
        how = f"{self.raw.format}, {layout.described(raw)}"
        self.engine.journal.on_remark(f"Read {self.title} as {how}: {found}, {raw.account}.")

    def _checked(
        self, lines: Transactions, layout: Layout | None, options: Reading
    ) -> tuple[str, int]:
        """What the lines hold, in words, and how many rows were left out for want of a tid."""
        engine = self.engine
        size = baskets = engine.size(lines.rows)
        found = counted(size, "line(s)")
        if size <= COUNTED_LINES and lines.tid:
            counts = [f"count(DISTINCT ({', '.join(lines.tid)}))", "count(DISTINCT item)"]
            ((baskets, items),) = engine.fetch(engine.dialect.select(lines.rows, counts))
            found = f"{counted(baskets, 'basket(s)')}, {counted(items, 'item(s)')}"
        check_outcome(lines, baskets, options, layout)
        if left_out := engine.size(lines.without_tid) if lines.without_tid else 0:
            names = " or no ".join(lines.tid_names)
            if not layout and size == baskets > 0 and options.fill_down is None:
                raise InputError(
                    f"No basket has a second row, so rows with no {names} may belong to the one "
                    "above. To fill it down, leave out --query. To skip them, give --no-fill-down."
                )
            engine.journal.notice(f"Left out {counted(left_out, 'row(s)')} with no {names}.")
        return found, left_out
