"""The engines, in the order in which they are offered a source."""

from typing import Any

from ..errors import unknown
from ..journal import Journal
from ..options import Execution
from ..statements import Dialect
from . import duckdb, postgres, spark
from .base import Engine

ENGINES = (spark, postgres, duckdb)


def connect(
    given: Any, journal: Journal, options: Execution, writable: bool = False
) -> Engine | None:
    """The engine behind an address, a connection or a database file. None for anything else."""
    return next(filter(None, (e.connect(given, journal, options, writable) for e in ENGINES)), None)


def dialect_named(name: str) -> Dialect:
    dialects: dict[str, Dialect] = {engine.DIALECT.name: engine.DIALECT for engine in ENGINES}
    # People say postgresql too.
    if dialect := dialects.get(name.lower().removesuffix("ql")):
        return dialect
    raise unknown("dialect", name, sorted(dialects))
