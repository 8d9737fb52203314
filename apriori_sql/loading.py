"""`load`: any source, stored as a (tid, item) table."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from .engines.duckdb import DuckDB
from .engines.transfer import copy_to_duckdb, copy_to_postgres
from .errors import InputError
from .journal import Journal
from .options import FILES, SOURCE, Options
from .sources.files.paths import File, format_of, has_data_extension, scratch_file
from .sources.grid import distinct_names
from .sources.lines import Lines
from .sources.opening import open_source
from .sources.postgres import open_postgres
from .sources.source import Source
from .sources.target import check_target
from .statements.relations import Select, Table

_ALSO = ("by", "value", "memory_limit", "threads")


def load(source: Any, database: Any, *, into: str, replace: bool = False, **options: Any) -> int:
    """Store a file, frame or table as the (tid, item) table `into`, and say how many rows it has.

    The database is a DuckDB file, which is created if need be, a PostgreSQL URL, or a connection.
    """
    more = {name: options.pop(name) for name in _ALSO if name in options}
    given = Options().updated(options, SOURCE, FILES).updated(more)
    return store(source, database, into, replace, given, Journal())


def store(
    given: Any, database: Any, into: str, replace: bool, options: Options, journal: Journal
) -> int:
    if not into.strip():
        raise InputError("--into needs the name of a table.")
    within = _is_same(given, database)
    with ExitStack() as stack:
        source = open_source(given, options, journal, writable=within)
        stack.enter_context(closing(source.engine))
        if within and not source.is_database:
            raise InputError(f"{source.title} is the source, which is never changed.")
        target = source if within else stack.enter_context(_target(database, journal))
        stack.enter_context(source.engine.working())
        stack.enter_context(target.engine.working())
        check_target(target, into, replace, options)
        rows = _normalized(source, source.lines(options))
        # Now that the source's table is known. Two addresses may lead to one database.
        target.table = source.table
        check_target(target, into, replace, options)
        if within:
            return target.engine.publish(rows, into, replace) or 0
        reader = source.engine
        if not isinstance(reader, DuckDB):
            reader = stack.enter_context(closing(DuckDB.open(":memory:", journal, Options())))
            rows = reader.dialect.select(copy_to_duckdb(source.engine, rows, reader, "lines"))
        if isinstance(target.engine, DuckDB):
            return _copy_between(reader, rows, target.engine, into, replace)
        return copy_to_postgres(reader, rows, target.engine, into, replace)


def _is_same(given: Any, database: Any) -> bool:
    if not all(isinstance(each, str | os.PathLike) for each in (given, database)):
        return given is database
    exist = os.path.exists(given) and os.path.exists(database)
    return os.path.samefile(given, database) if exist else given == database


@contextmanager
def _target(database: Any, journal: Journal) -> Iterator[Source]:
    """The database, open for writing. A file that was made for a load that failed is removed."""
    target, new = open_postgres(database, Options(), journal), None
    if isinstance(database, duckdb.DuckDBPyConnection):
        target = Source(DuckDB(database, journal), "DuckDB")
    elif target is None:
        path = _duckdb_file(database)
        new = None if path.exists() else path
        target = Source(DuckDB.open(str(path), journal, Options(), writable=True), path.name)
    try:
        with closing(target.engine):
            yield target
    except BaseException:
        if new:
            new.unlink(missing_ok=True)
        raise


def _duckdb_file(database: Any) -> Path:
    is_path = isinstance(database, str | os.PathLike)
    if not is_path or "://" in str(database) or database in ("", "-", ":memory:"):
        raise InputError("The database must be a DuckDB file, a postgresql:// URL or a connection.")
    path = Path(database).expanduser().absolute()
    if format_of(path) != "duckdb" and (path.exists() or has_data_extension(path.name)):
        raise InputError(
            f"{database} is not a DuckDB database. Give the file to read first and the database "
            "last, such as shop.duckdb."
        )
    if not path.parent.is_dir():
        raise InputError("The folder for the database does not exist. Create it first.")
    return path


def _normalized(source: Source, lines: Lines) -> Select:
    """Several tid columns become one number, and are kept beside it like the --by columns."""
    dialect = source.engine.dialect
    composite = len(lines.tid) > 1
    kept = dict(zip(lines.tid_names, lines.tid, strict=True)) if composite else {}
    kept |= zip(lines.by_names, lines.by, strict=True)
    reserved = ["tid", "item", *["value"] * lines.has_value]
    names = list(distinct_names([*reserved, *kept]))[len(reserved) :]
    number = f"dense_rank() OVER (ORDER BY {', '.join(lines.tid)})"
    return dialect.step(
        "layouts/loaded",
        tid=number if composite else lines.tid[0],
        kept=[f"{c} AS {dialect.quote(n)}" for c, n in zip(kept.values(), names, strict=True)],
        value="value" if lines.has_value else None,
        lines=lines.rows,
        keys=[*lines.tid, *lines.by],
    )


def _copy_between(origin: DuckDB, rows: Select, target: DuckDB, into: str, replace: bool) -> int:
    """Two connections share no tables, so the rows travel as Parquet."""
    path, literal = scratch_file(origin), origin.dialect.literal
    with origin.in_order():
        origin.execute(f"COPY (\n{rows.sql}\n) TO {literal(str(path))} (FORMAT parquet)")
    file = Table(f"read_parquet({literal(File(path, '').pattern)}, hive_partitioning = false)")
    with target.in_order():
        return target.publish(target.dialect.select(file), into, replace) or 0
