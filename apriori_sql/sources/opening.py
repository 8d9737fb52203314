"""Opens whatever the user passed as the source."""

from pathlib import Path
from typing import Any

from ..errors import InputError
from ..journal import Journal
from ..options import Options
from .postgres import open_postgres
from .source import Source
from .spark import open_spark


def open_source(given: Any, options: Options, journal: Journal, writable: bool = False) -> Source:
    if remote := open_spark(given, options, journal) or open_postgres(given, options, journal):
        return remote

    import duckdb

    from ..engines.duckdb import DuckDB

    if isinstance(given, duckdb.DuckDBPyConnection):
        if options.memory_limit or options.threads:
            raise InputError(
                "memory_limit and threads would change the whole database behind your "
                "connection. SET them on it yourself."
            )
        return Source(DuckDB(given, journal), "DuckDB")
    path = Path(given)
    if not path.is_file():
        raise InputError(f"No file named {str(given)!r}. Check the path.")
    return Source(DuckDB.open(str(path), journal, options, writable), path.name, paths=(path,))
