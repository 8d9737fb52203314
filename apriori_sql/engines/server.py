"""Engines in another process. Rows come and go through a local DuckDB, so they come out alike."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from ..errors import InputError
from ..journal import Journal
from ..options import Execution
from ..statements import Select, Table
from .base import Engine, Existing
lazy from .duckdb.engine import DuckDB


class Server(Engine):
    def copy_to(self, local: DuckDB, rows: Select, label: str) -> Table:
        """The rows as a work table of `local`, in their order and nearest types."""
        return local.append_from(self, rows, label)

    def write_from(
        self, origin: DuckDB, rows: Select, name: str, existing: Existing, comment: str | None
    ) -> int:
        """Store a local DuckDB's rows as the user's table, whole or not at all."""
        raise InputError(f"Rows cannot be loaded into {self.title}. Write them as Parquet.")


@contextmanager
def in_duckdb(engine: Engine, rows: Select) -> Iterator[tuple[DuckDB, Select]]:
    """A DuckDB that can read the rows in their order, and the SELECT that does."""
    if isinstance(engine, Server):
        with closing(DuckDB.open(Journal(), Execution(memory_limit="1GB"))) as local:
            copied = local.dialect.select(engine.copy_to(local, rows, "rows"))
            with in_duckdb(local, copied):
                yield local, copied
    else:
        assert isinstance(engine, DuckDB)
        with engine.in_order(), engine.recording(rows.sql, rows.purpose, "result"):
            yield engine, rows


def write_across(
    origin: Engine,
    rows: Select,
    target: Engine,
    name: str,
    existing: Existing,
    comment: str | None = None,
) -> int:
    """Store one engine's rows as the user's table in another."""
    assert isinstance(target, Server | DuckDB)
    with in_duckdb(origin, rows) as (local, copied):
        return target.write_from(local, copied, name, existing, comment)
