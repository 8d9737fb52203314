"""An open source: its engine, and where its rows are."""

import os
from contextlib import nullcontext
from dataclasses import dataclass
from glob import glob
from os import PathLike
from pathlib import Path
from typing import Any

from ..engines.base import Engine, Listed
from ..errors import InputError, blamed
from ..options import Options
from ..statements.relations import Column, Relation, Select, Table
from .grid import grid_of
from .inference import infer
from .layouts import reshape
from .lines import Lines
from .long import long_lines
from .names import find_table, resolve_table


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
    # Rows of (item, name) that came with the source, once `lines` has read it.
    labels: Relation | None = None
    # The saved rules that are applied to it, as given. No output may overwrite them.
    rules: Any = None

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
        if not engine.connected:
            return self._unseen_lines(rows, options)
        with blamed("--query") if options.query else nullcontext():
            grid = grid_of(engine, rows)
        shape = infer(grid, options)
        if shape.layout != "long" and not options.layout:
            engine.journal.on_remark(f"Read the rows as {shape.described(grid)}.")
        stable = self.table is not None and not self.table.is_view
        return reshape(engine, grid, shape, options, stable)

    def _unseen_lines(self, rows: Relation, options: Options) -> Lines:
        if options.layout not in (None, "long"):
            raise InputError(
                f"The {options.layout} layout needs a look at the columns. "
                "Use --save-sql on a real run."
            )
        names = [*(options.tid or ["tid"]), options.item or "item", *options.by_columns]
        columns = [Column(name, "", "other") for name in dict.fromkeys(names)]
        return long_lines(self.engine, rows, columns, options, stable=False)

    def lookup(self, given: Any, option: str) -> Relation:
        """The table, file, frame or mapping given to an option, as a relation on the engine."""
        engine, dialect = self.engine, self.engine.dialect
        if isinstance(given, Table | Select):
            return given
        if isinstance(given, str) and not self._is_file(given):
            if not engine.connected:
                return Table(dialect.quote(*dialect.table_parts(given)))
            return Table(resolve_table(engine, given)[0])
        from .lookups import upload

        return upload(engine, given, option)

    def lookups(self, options: Options) -> tuple[Any, ...]:
        """What the run reads beside the baskets, as it was given."""
        return options.taxonomy, options.labels, self.rules

    def inputs(self, options: Options) -> list[Path]:
        """Every file that the run may read, which no output may overwrite."""
        named = [name for name in self.lookups(options) if isinstance(name, str | PathLike)]
        for sql in filter(None, (options.query, options.where)):
            named += self.engine.dialect.quoted(sql)
        patterns = (os.path.expanduser(name) for name in named)
        return [*self.paths, *(Path(path) for p in patterns for path in (p, *glob(p)))]

    def _is_file(self, name: str) -> bool:
        """A table of that name comes first. Failing both, the look of the name picks the error."""
        from .files.paths import looks_like_file

        if not self.is_database:
            return True
        if not looks_like_file(name):
            return False
        tables = self.engine.tables_near(self.engine.dialect.table_parts(name))
        return not find_table(self.engine, name, tables)
