"""Checks the table that --into names."""

from ..errors import InputError
from ..options import Options
from .names import find_table
from .source import Source


def check_target(source: Source, table: str, replace: bool, options: Options) -> None:
    """Refuse a name that would lose data. Cheap, so it also runs before mining."""
    if not source.is_database:
        raise InputError("--into needs a database as the source. For a file, use --output.")
    engine = source.engine
    existing = find_table(engine, table, engine.tables())
    if existing is None:
        return
    if existing == source.table:
        raise InputError(f"{table} is the source, which is never changed. Choose another name.")
    if not replace:
        raise InputError(f"The table {table} exists. Add --replace, or choose another name.")
