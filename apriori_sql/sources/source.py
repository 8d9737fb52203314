"""An open source: its engine, and where its rows are."""

import re
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..engines.base import Engine, Listed, find_table
from ..errors import InputError, blamed
from ..ingest.raw import RawTable
from ..options import Reading
from ..statements import Relation, Select, Table
from .forming import formed
from .inference import infer
from .layout import Layout
from .long import long_lines
from .names import resolve_table
from .reshaping import reshape
from .transactions import Transactions
lazy from ..ingest.paths import looks_like_file
lazy from .lookups import upload


@dataclass
class Source:
    engine: Engine
    # How to speak of the source. Never holds a password.
    title: str
    # The files that the rows came from, which no output may overwrite.
    paths: tuple[Path, ...] = ()
    # The table that the rows came from, once `transactions` has found it.
    table: Listed | None = None
    # Rows of (item, name) that came with the source, once `transactions` has read it.
    labels: Relation | None = None

    @property
    def database(self) -> Source | None:
        """Where --into would write."""
        return self

    def transactions(self, options: Reading) -> Transactions:
        return formed(self.lines(options), options)

    def lines(self, options: Reading) -> Transactions:
        """The rows as lines, before the options that work on whole baskets or on time."""
        engine = self.engine
        rows = self._rows(options)
        with blamed("--query") if options.query else nullcontext():
            raw = RawTable(rows, engine.columns(rows))
        layout = infer(engine, raw, options)
        if layout.name != "long" and not options.layout:
            engine.journal.on_remark(f"Read the rows as {layout.described(raw)}.")
        stable = engine.has_snapshot and self.table is not None and not self.table.is_view
        return reshape(engine, raw, layout, options, stable)

    def lookup(self, given: Any, option: str) -> Relation:
        """The table, file, frame or mapping given to an option, as a relation on the engine."""
        if isinstance(given, str) and self.names_table(given):
            return self._table(given)[0]
        return self.engine.adopt(option.strip("-"), given) or upload(self.engine, given, option)

    def names_table(self, name: str) -> bool:
        """A table comes before a file. Failing both, the look of the name picks the error."""
        if not looks_like_file(name):
            return True
        tables = self.engine.tables_near(self.engine.dialect.table_parts(name))
        return find_table(self.engine, name, tables) is not None

    def _rows(self, options: Reading) -> Relation:
        dialect, own = self.engine.dialect, self._own_rows(options)
        if options.query is not None:
            query = Select.verbatim(dialect.fragment(options.query, "--query"))
            if own and "source" not in dialect.words([options.query], "--query"):
                raise InputError(f"--query sees {self.title} as `source`. Write FROM source.")
            return dialect.step("forming/query", rows=own, query=query) if own else query
        if own:
            return own
        rows, self.table = self._table(options.table)
        return rows

    def _own_rows(self, options: Reading) -> Relation | None:
        """The rows, if the source is one table and no database."""
        if self.engine.rows and options.table:
            raise InputError("The DataFrame is the rows. Leave out table, or pass a session.")
        return self.engine.rows

    def _table(self, name: str | None) -> tuple[Table, Listed | None]:
        quoted, listed = resolve_table(self.engine, name)
        return Table(quoted), listed


class UnseenSource(Source):
    """The source of a script. Its tables and columns are taken at the user's word."""

    def lines(self, options: Reading) -> Transactions:
        tid = () if options.session_gap else options.tid or ("tid",)
        layout = Layout("long", tid, (options.item or "item",))
        return long_lines(self.engine, self._rows(options), (), layout, options, stable=False)

    def _table(self, name: str | None) -> tuple[Table, None]:
        if name and re.fullmatch(r"\{\{[^{}]*\}\}", name):
            # For dbt to fill in, with a name that it quotes itself.
            return Table(name), None
        return Table(self.engine.dialect.table_name(name or "transactions")), None
