"""--pull: PostgreSQL picks the lines, and a local DuckDB mines them."""

from dataclasses import dataclass, field, replace
from typing import Any, Self, cast

from ..engines.base import Engine
from ..engines.duckdb import DuckDB
from ..engines.transfer import copy_to_duckdb, copy_to_postgres
from ..options import Options
from ..statements.relations import Relation, Select, Table
from .lines import Lines
from .source import Source


class _Local(DuckDB):
    """A DuckDB whose results go back to the server."""

    server: Engine

    def publish(self, rows: Select, name: str, replace: bool) -> int:
        with self.server.working():
            return copy_to_postgres(self, rows, self.server, name, replace)


@dataclass
class Pulled(Source):
    server: Source = field(kw_only=True)

    @classmethod
    def of(cls, server: Source, options: Options) -> Self:
        """`server` has a journal of its own, since its SQL is in another dialect."""
        local = _Local.open(":memory:", server.engine.journal, options)
        local.journal.replays = False
        local.server = server.engine
        local.resources.callback(server.engine.close)
        server.engine.journal = replace(local.journal, statements=[])
        # The lines are read once, so nothing need be created in the server.
        server.engine.inline = True
        return cls(local, server.title, server=server)

    def lines(self, options: Options) -> Lines:
        with self.server.engine.working():
            lines = self.server.lines(options)
            self.engine.journal.begin("Pull the lines")
            return replace(lines, rows=self._fetched(lines.rows, "lines"))

    def lookup(self, given: Any, option: str) -> Relation:
        with self.server.engine.working():
            if isinstance(given, str) and not self.server._is_file(given):
                return self._fetched(self.server.lookup(given, option), option.strip("-"))
        return super().lookup(given, option)

    def _fetched(self, rows: Relation, label: str) -> Table:
        server = self.server.engine
        if isinstance(rows, Table):
            # As a CTE, the step would be copied in the server before its first row left.
            rows = server.work.pop(rows.name, rows)
        try:
            return copy_to_duckdb(
                server, server.dialect.select(rows), cast(DuckDB, self.engine), label
            )
        finally:
            # With no step left, the server's transaction ends before the mining starts.
            server.work.clear()
