"""An engine with no database: it writes down what another engine would run."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import Any

from ..errors import InputError, unknown
from ..journal import Journal
from ..statements.relations import Column, Select
from .base import WORK_PREFIX, Engine, Listed, Row

DIALECTS = {"duckdb": "DuckDB", "postgres": "Postgres", "spark": "Spark"}


def offline(dialect: str, journal: Journal, inline: bool) -> Engine:
    dialect = dialect.lower().replace("postgresql", "postgres")
    if dialect not in DIALECTS:
        raise unknown("dialect", dialect, DIALECTS)
    model: Any = getattr(import_module(f"..{dialect}", __name__), DIALECTS[dialect])

    class Offline(Engine):
        dialect = model.dialect
        traits = model.traits
        creation = model.creation
        frame = model.frame
        tuning = model.tuning
        _common_table = model._common_table
        connected = False

        def _run(self, sql: str) -> tuple[list[Row], int | None]:
            return [], None

        def _stream(self, sql: str) -> Iterator[list[Row]]:
            return iter(())

        def _describe(self, sql: str) -> list[Column]:
            raise InputError("This needs a look at the data. Use --save-sql on a real run.")

        def _translated(self) -> AbstractContextManager[None]:
            return nullcontext()

        _in_use = _translated

        def tables(self) -> list[Listed]:
            return []

        def publish(self, rows: Select, name: str, replace: bool) -> int | None:
            target = self.dialect.quote(*self.dialect.table_parts(name))
            return self.execute(f"CREATE TABLE {target} AS\n{self.complete(rows)}", rows.purpose)

        def close(self) -> None:
            self.work.clear()

    engine = Offline(journal, inline)
    # The same options give the same script.
    engine.prefix = WORK_PREFIX
    return engine
