"""A PostgreSQL address or connection as the source."""

import os
import re
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from ..errors import InputError
from ..journal import Journal
from ..options import Options
from ..statements.relations import Select
from .lines import Lines
from .source import Source

if TYPE_CHECKING:
    from ..engines.postgres import Postgres

# Also as SQLAlchemy and JDBC write it, and with a slip in the slashes.
_SCHEME = re.compile(r"\s*(jdbc:)?postgres(ql)?(\+\w+)?(://|:/?|//)", re.IGNORECASE)
_KEYWORDS = re.compile(r"\s*(host|hostaddr|port|dbname|user|password|service|sslmode) *=")


class Server(Source):
    def lines(self, options: Options) -> Lines:
        lines = super().lines(options)
        if isinstance(lines.rows, Select) and not cast("Postgres", self.engine).access.one_snapshot:
            # In a caller's READ COMMITTED transaction, only a copy reads the same twice.
            return replace(lines, rows=self.engine.store("lines", lines.rows))
        return lines


def open_postgres(given: Any, options: Options, journal: Journal) -> Source | None:
    """None if `given` is something else."""
    psycopg = sys.modules.get("psycopg")
    if isinstance(given, str) and (scheme := _SCHEME.match(given)):
        given = "postgresql://" + given[scheme.end() :].strip()
    elif isinstance(given, str):
        if not _KEYWORDS.match(given) or os.path.exists(given):
            return None
    elif not (psycopg and isinstance(given, psycopg.Connection)):
        return None
    if options.pull and options.work_schema:
        raise InputError("--pull mines outside the server, so it needs no --work-schema. Drop one.")

    from ..engines.postgres import Postgres
    from .pull import Pulled

    if not options.pull:
        return Server(Postgres(given, journal, options), "PostgreSQL")
    # --threads and --memory-limit are then for the local DuckDB.
    return Pulled.of(Source(Postgres(given, journal, Options()), "PostgreSQL"), options)
