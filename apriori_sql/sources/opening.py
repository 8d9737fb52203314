"""Opens whatever the user passed as the source."""

from contextlib import ExitStack
from typing import Any

from ..engines.registry import connect
from ..journal import Journal
from ..options import Execution, Reading
from .source import Source
lazy from ..engines.duckdb import is_database
lazy from ..ingest.paths import are_paths, find_files, refuse_url
lazy from .local import open_data
lazy from .pull import Pulled


def open_source(
    given: Any, reading: Reading, execution: Execution, journal: Journal, writable: bool = False
) -> Source:
    if isinstance(given, list | tuple) and len(given) == 1 and isinstance(given[0], str):
        given = given[0]
    if engine := connect(given, journal, execution, writable):
        source = Source(engine, engine.title, (engine.path,) if engine.path else ())
    else:
        refuse_url(given)
        paths = find_files(given) if are_paths(given) else ()
        if len(paths) == 1 and is_database(paths[0]):
            return open_source(paths[0], reading, execution, journal, writable)
        reading.refuse(("table",), "needs a database, and a file or frame is one table")
        source = open_data(given, paths, reading, execution, journal)
    with ExitStack() as on_error:
        on_error.callback(source.engine.close)
        if source.database or not source.paths:
            reading.refuse(
                ("encoding", "sheet", "header", "skip"),
                f"applies to data files, not to {source.title}",
            )
        if source.database:
            reading.refuse(
                ("missing", "keep", "fill_down"),
                f"applies to files and frames, not to {source.title}",
            )
        if execution.pull:
            source = Pulled.of(source, execution)
        on_error.pop_all()
    return source
