"""DuckDB: a file, a caller's connection, or a database in memory."""

import os
import re
import sys
from pathlib import Path
from typing import Any

lazy from duckdb import DuckDBPyConnection

from ...errors import InputError
from ...journal import Journal
from ...options import Execution
from .dialect import DuckDBDialect
lazy from .engine import DuckDB

__all__ = ["DIALECT", "DuckDB", "connect", "is_database"]

DIALECT = DuckDBDialect()


def connect(given: Any, journal: Journal, options: Execution, writable: bool) -> DuckDB | None:
    if "duckdb" in sys.modules and isinstance(given, DuckDBPyConnection):
        if options.memory_limit or options.threads:
            raise InputError(
                "memory_limit and threads would change the whole database behind your "
                "connection. SET them on it yourself."
            )
        return DuckDB(given, journal, options)
    if isinstance(given, str | os.PathLike) and is_database(
        path := Path(os.path.expanduser(given))
    ):
        return DuckDB.open(journal, options, path, writable)
    return None


def is_database(path: Path) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return bool(re.match(rb"(?s).{8}DUCK..\x00\x00", file.read(16)))
