"""Files and frames are written by DuckDB for every engine, so that they come out alike."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from ..engines.base import Engine
from ..engines.duckdb import DuckDB
from ..engines.transfer import copy_to_duckdb
from ..journal import Journal
from ..options import Options
from ..statements.relations import Select


@contextmanager
def in_duckdb(engine: Engine, rows: Select) -> Iterator[tuple[DuckDB, Select]]:
    """A DuckDB that can read the rows in their order, and the SELECT that does."""
    if isinstance(engine, DuckDB):
        with engine.in_order(), engine.recording(rows.sql, rows.purpose, "result"):
            yield engine, rows
        return
    local = DuckDB.open(":memory:", Journal(), Options(memory_limit="1GB"))
    with closing(local):
        copied = local.dialect.select(copy_to_duckdb(engine, rows, local, "rows"))
        with in_duckdb(local, copied):
            yield local, copied
