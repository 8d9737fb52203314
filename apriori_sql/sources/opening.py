"""Opens whatever the user passed as the source."""

import re
from typing import Any

from ..errors import InputError
from ..journal import Journal
from ..options import Options, flag
from .postgres import open_postgres
from .source import Source
from .spark import open_spark

TEXT_OPTIONS = ("encoding", "sheet", "header")


def open_source(given: Any, options: Options, journal: Journal, writable: bool = False) -> Source:
    if isinstance(given, list | tuple) and len(given) == 1 and isinstance(given[0], str):
        given = given[0]
    source = (
        open_spark(given, options, journal)
        or open_postgres(given, options, journal)
        or _open_local(given, options, journal, writable)
    )
    if source.is_database or not source.paths:
        try:
            refuse(options, TEXT_OPTIONS, f"applies to data files, not to {source.title}")
        except InputError:
            source.engine.close()
            raise
    return source


def refuse(options: Options, names: tuple[str, ...], why: str) -> None:
    for name in names:
        if name in options.given():
            raise InputError(f"{flag(name)} {why}. Leave it out.")


def refuse_url(given: Any) -> None:
    """The rest of a URL is never shown: it may hold a password."""
    if isinstance(given, str) and (url := re.match(r"\s*([\w+.:-]+)://", given)):
        raise InputError(
            f"Cannot open a {url[1]}:// URL. A source is a postgresql:// or sc:// URL, "
            "a DuckDB file or a local data file."
        )


def _open_local(given: Any, options: Options, journal: Journal, writable: bool) -> Source:
    import duckdb

    from ..engines.duckdb import DuckDB
    from .files.paths import are_paths, find_files, format_of

    refuse_url(given)
    refuse(options, ("pull", "work_schema"), "is for a database server, and DuckDB runs here")
    if isinstance(given, duckdb.DuckDBPyConnection):
        if options.memory_limit or options.threads:
            raise InputError(
                "memory_limit and threads would change the whole database behind your "
                "connection. SET them on it yourself."
            )
        return Source(DuckDB(given, journal), "DuckDB")
    paths = find_files(given) if are_paths(given) else ()
    if len(paths) == 1 and format_of(paths[0]) == "duckdb":
        engine = DuckDB.open(str(paths[0].resolve()), journal, options, writable)
        return Source(engine, paths[0].name, paths=paths)

    from .local import open_data

    refuse(options, ("table", "query"), "needs a database, and a file or frame is one table")
    return open_data(given, paths, options, journal)
