"""PostgreSQL: a URL or a caller's psycopg connection."""

import os
import re
import sys
from typing import Any

from ...errors import InputError
from ...journal import Journal
from ...options import Execution
from .dialect import PostgresDialect
lazy from .connecting import is_keyword
lazy from .engine import Postgres

DIALECT = PostgresDialect()

# Also as SQLAlchemy and JDBC write it, and with a slip in the slashes.
_SCHEME = re.compile(r"\s*(jdbc:)?postgres(ql)?(\+\w+)?(://|:/?|//)", re.IGNORECASE)
_KEYWORD = re.compile(r"\s*([a-z_]+)\s*=")


def connect(given: Any, journal: Journal, options: Execution, writable: bool) -> Postgres | None:
    if isinstance(given, str) and (scheme := _SCHEME.match(given)):
        given = "postgresql://" + given[scheme.end() :].strip()
    elif isinstance(given, str):
        if (
            not (first := _KEYWORD.match(given))
            or os.path.exists(given)
            or not is_keyword(first[1])
        ):
            return None
    elif not isinstance(given, getattr(sys.modules.get("psycopg"), "Connection", ())):
        return None
    if options.pull and options.work_schema:
        raise InputError("--pull mines outside the server, so it needs no --work-schema. Drop one.")
    # With --pull, --threads and --memory-limit are for the local DuckDB.
    return Postgres(given, journal, Execution() if options.pull else options)
