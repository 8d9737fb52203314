"""Checks the table that --into names."""

from ..engines.base import WORK_PREFIX, Engine, Listed, find_table
from ..errors import InputError
from .source import Source


def check_target(source: Source | None, table: str, replace: bool) -> None:
    """Refuse a name that would lose data, by what the run has read so far."""
    if source is None:
        raise InputError("--into needs a database as the source. For a file, use --output.")
    if check_writable(source.engine, table, source) and not replace:
        raise InputError(f"The table {table} exists. Add --replace, or choose another name.")


def check_writable(engine: Engine, table: str, source: Source) -> Listed | None:
    """Give the table, if it exists. The source's engine may be another way to the same database."""
    if not table.strip():
        raise InputError("--into needs the name of a table.")
    parts = engine.dialect.table_parts(table)
    if parts[-1].startswith(WORK_PREFIX):
        raise InputError(
            f"Names that start with {WORK_PREFIX} are for work tables. Choose another."
        )
    with engine.working():
        existing = find_table(engine, table, engine.tables_near(parts))
        if existing and (existing == source.table or existing.parts in source.engine.tables_read()):
            raise InputError(
                f"{table} is read by this run, and a source is never changed. Choose another name."
            )
        engine.check_publishing(table)
    return existing
