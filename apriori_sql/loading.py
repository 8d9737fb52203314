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
from .sources.target import check_writable
from .sources.transactions import Transactions
from .statements import Select


def store(options: LoadCommand, journal: Journal) -> int:
    given, into, replace = options.source, options.into, options.replace
    within = _is_same(given, options.database)
    with ExitStack() as stack:
        run = stack.enter_context(closing(Run.open(given, options, journal, writable=within)))
        if within and not run.source.database:
            raise InputError(f"{run.source.title} is the source, which is never changed.")
        engine = run.engine if within else stack.enter_context(_target(options.database, journal))
        stack.enter_context(run.working())
        stack.enter_context(engine.working())
        check_writable(engine, into, run.source)
        rows = _normalized(run.lines)
        if check_writable(engine, into, run.source) and not replace:
            raise InputError(f"The table {into} exists. Add --replace, or choose another name.")
        existing: Existing = "replace" if replace else "refuse"
        if within:
            return engine.write(rows, into, existing, None) or 0
        return write_across(run.engine, rows, engine, into, existing)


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


def _normalized(lines: Transactions) -> Select:
    """Several tid columns become one number, and are kept beside it like the --by columns."""
    dialect = lines.engine.dialect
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
