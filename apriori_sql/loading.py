"""`load`: any source, stored as a (tid, item) table."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from .engines.base import Engine, Existing
from .engines.duckdb import DuckDB
from .engines.registry import connect
from .engines.server import write_across
from .errors import InputError
from .ingest.paths import has_data_extension
from .ingest.raw import distinct_names
from .journal import Journal
from .options import Execution
from .options.commands import LoadCommand
from .run import Run
from .sources.appending import check_columns, last_number, rejoin
from .sources.target import check_writable
from .sources.transactions import Transactions
from .statements import Select, Table


def store(options: LoadCommand, journal: Journal) -> int:
    given, into = options.source, options.into
    if options.append and options.replace:
        raise InputError("--append keeps the table's rows, and --replace does not. Give one.")
    within = _is_same(given, options.database)
    with ExitStack() as stack:
        run = stack.enter_context(closing(Run.open(given, options, journal, writable=within)))
        if within and not run.source.database:
            raise InputError(f"{run.source.title} is the source, which is never changed.")
        engine = run.engine if within else stack.enter_context(_target(options.database, journal))
        stack.enter_context(run.working())
        stack.enter_context(engine.working())
        exists = check_writable(engine, into, run.source)
        if exists and options.append:
            engine.reserve(into)
        lines = run.lines
        # Again, now that the engine knows what is read.
        check_writable(engine, into, run.source)
        if exists and not (options.append or options.replace):
            raise InputError(
                f"The table {into} exists. Add --append or --replace, or choose another name."
            )
        if not run.engine.fetch(run.engine.dialect.select(lines.rows, "1 AS one", limit=1)):
            raise InputError(f"There are no baskets to load, so {into} is not written.")
        if exists and options.append:
            return _append(lines, engine, into)
        return _write(lines, engine, into, "replace" if options.replace else "refuse")


def _write(
    lines: Transactions, engine: Engine, into: str, existing: Existing, last: int | None = None
) -> int:
    rows = _normalized(lines, last)
    if engine is lines.engine:
        return engine.write(rows, into, existing, None) or 0
    return write_across(lines.engine, rows, engine, into, existing)


def _append(lines: Transactions, engine: Engine, into: str) -> int:
    table, composite = Table(engine.dialect.table_name(into)), len(lines.tid) > 1
    with engine.whole():
        check_columns(engine, table, lines.engine.columns(_normalized(lines, None)), lines.engine)
        last = last_number(engine, table) if composite or lines.numbered else None
        count = _write(lines, engine, into, "append", last)
        if composite and last is not None:
            rejoin(engine, table, last, list(_kept(lines))[: len(lines.tid)])
    return count


def _is_same(given: Any, database: Any) -> bool:
    if not all(isinstance(each, str | os.PathLike) for each in (given, database)):
        return given is database
    exist = os.path.exists(given) and os.path.exists(database)
    return os.path.samefile(given, database) if exist else given == database


@contextmanager
def _target(database: Any, journal: Journal) -> Iterator[Engine]:
    """The database, open for writing. A file that was made for a load that failed is removed."""
    new = None
    if not (engine := connect(database, journal, Execution(), writable=True)):
        new = _new_file(database)
        engine = DuckDB.open(journal, Execution(), new, writable=True)
    try:
        with closing(engine):
            yield engine
    except BaseException:
        if new:
            new.unlink(missing_ok=True)
        raise


def _new_file(database: Any) -> Path:
    is_path = isinstance(database, str | os.PathLike)
    if not is_path or "://" in str(database) or database in ("", "-", ":memory:"):
        raise InputError("The database must be a DuckDB file, a postgresql:// URL or a connection.")
    path = Path(database).expanduser().absolute()
    if path.exists() or has_data_extension(path.name):
        raise InputError(
            f"{database} is not a DuckDB database. Give the file to read first and the database "
            "last, such as shop.duckdb."
        )
    if not path.parent.is_dir():
        raise InputError("The folder for the database does not exist. Create it first.")
    return path


def _kept(lines: Transactions) -> dict[str, str]:
    """The columns beside tid, item and value: each one's name in the table and in the lines."""
    kept = list(zip(lines.tid_names, lines.tid, strict=True)) if len(lines.tid) > 1 else []
    kept += zip(lines.by_names, lines.by, strict=True)
    kept += ((name, name) for name in ("time", "customer") if name in lines.others)
    reserved, columns = ["tid", "item", *["value"] * lines.has_value], dict(kept)
    names = list(distinct_names([*reserved, *columns]))[len(reserved) :]
    return dict(zip(names, columns.values(), strict=True))


def _normalized(lines: Transactions, last: int | None) -> Select:
    """Several tid columns become one number, and are kept beside it. Numbers follow `last`."""
    dialect, kept = lines.engine.dialect, _kept(lines)
    number = f"{f'{last} + ' * bool(last)}dense_rank() OVER (ORDER BY {', '.join(lines.tid)})"
    return dialect.step(
        "layouts/loaded",
        tid=number if len(lines.tid) > 1 or last is not None else lines.tid[0],
        kept=[f"{column} AS {dialect.quote(name)}" for name, column in kept.items()],
        value="value" if lines.has_value else None,
        lines=lines.rows,
        keys=[name for name in lines.others if name != "value"],
    )
