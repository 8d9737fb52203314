"""--pull: the server picks the lines, and a local DuckDB mines them."""

from dataclasses import dataclass, field, replace
from typing import Any, Self, cast

from ..engines.base import Existing
from ..engines.duckdb import DuckDB
from ..engines.server import Server, write_across
from ..options import Execution, Reading
from ..options.mining import Resources
from ..statements import Relation, Select, Table
from .naming import Naming
from .source import Source
from .transactions import Transactions


class _Local(DuckDB):
    """A DuckDB whose results go back to the server."""

    server: Server

    def write(self, rows: Select, name: str, existing: Existing, comment: str | None) -> int:
        with self.server.working():
            return write_across(self, rows, self.server, name, existing, comment)


@dataclass
class Pulled(Source):
    engine: _Local
    server: Source = field(kw_only=True)

    @classmethod
    def of(cls, server: Source, options: Resources) -> Self:
        local = _Local.open(server.engine.journal, Execution.of(Resources.of(options)))
        local.journal.replays = False
        local.server = cast(Server, server.engine)
        local.resources.callback(server.engine.close)
        # Its SQL is in another dialect, so it has a journal of its own.
        server.engine.journal = replace(local.journal, statements=[])
        # The lines are read once, so nothing need be created in the server.
        server.engine.inline = True
        return cls(local, server.title, server=server)

    @property
    def database(self) -> Source:
        return self.server

    def transactions(self, options: Reading) -> Transactions:
        with self.server.engine.working():
            lines = self.server.transactions(options)
            self.engine.journal.begin("Pull the lines")
            (item,) = lines.engine.columns(lines.engine.dialect.select(lines.rows, "item"))
            naming = Naming(padded=item.type.startswith(("character(", "bpchar")))
            rows = self._fetched(lines.rows, "lines")
            return replace(lines, engine=self.engine, rows=rows, window=None, naming=naming)

    def lookup(self, given: Any, option: str) -> Relation:
        with self.server.engine.working():
            if isinstance(given, str) and self.server.names_table(given):
                return self._fetched(self.server.lookup(given, option), option.strip("-"))
        return super().lookup(given, option)

    def _fetched(self, rows: Relation, label: str) -> Table:
        server = self.engine.server
        if isinstance(rows, Table):
            # As a CTE, the step would be copied in the server before its first row left.
            rows = server.work.pop(rows.name, rows)
        try:
            return server.copy_to(self.engine, server.dialect.select(rows), label)
        finally:
            # With no step left, the server's transaction ends before the mining starts.
            server.work.clear()
