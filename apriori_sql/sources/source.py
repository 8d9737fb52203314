"""An open source: its engine, and where its rows are."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..engines.base import Engine, Listed
from ..options import Options
from ..statements.relations import Column, Relation, Select, Table
from .lines import Lines
from .long import long_lines
from .names import resolve_table


@dataclass
class Source:
    engine: Engine
    # How to speak of the source. Never holds a password.
    title: str
    # False for files and frames, which have no database for --into.
    is_database: bool = True
    # The table that the rows came from, once `lines` has found it.
    table: Listed | None = None
    # The files that the rows came from, which no output may overwrite.
    paths: tuple[Path, ...] = ()

    def lines(self, options: Options) -> Lines:
        engine, dialect = self.engine, self.engine.dialect
        rows: Relation
        if options.query:
            rows = Select.verbatim(dialect.fragment(options.query, "--query"))
        elif engine.connected:
            name, self.table = resolve_table(engine, options.table)
            rows = Table(name)
        else:
            rows = Table(dialect.quote(*dialect.table_parts(options.table or "transactions")))
        if engine.connected:
            columns = engine.columns(rows)
        else:
            names = [*(options.tid or ["tid"]), options.item or "item", *options.by]
            columns = [Column(name, "", "other") for name in dict.fromkeys(names)]
        stable = self.table is not None and not self.table.is_view
        return long_lines(engine, rows, columns, options, stable)

    def lookup(self, given: Any, option: str) -> Relation:
        """The table, file, frame or mapping given to an option, as a relation on the engine."""
        if not self.engine.connected:
            return Table(self.engine.dialect.quote(*self.engine.dialect.table_parts(given)))
        return Table(resolve_table(self.engine, given)[0])
