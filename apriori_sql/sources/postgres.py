"""A PostgreSQL URL or connection as the source."""

import sys
from typing import Any

from ..journal import Journal
from ..options import Options
from .source import Source


def open_postgres(given: Any, options: Options, journal: Journal) -> Source | None:
    """None if `given` is something else."""
    psycopg = sys.modules.get("psycopg")
    is_url = isinstance(given, str) and given.startswith(("postgresql://", "postgres://"))
    if not is_url and not (psycopg and isinstance(given, psycopg.Connection)):
        return None
    from ..engines.postgres import Postgres

    return Source(Postgres(given, journal, options), "PostgreSQL")
