"""Finds the table and the columns that the user means."""

import re
from collections.abc import Sequence

from ..engines.base import Engine, Listed, find_table
from ..errors import InputError, listing, unknown
from ..statements import Column


def resolve_table(engine: Engine, name: str | None) -> tuple[str, Listed]:
    """A table's quoted name and catalog entry. With no name, the only table there is."""
    tables = engine.tables_near(engine.dialect.table_parts(name)) if name else engine.tables()
    shown = {".".join(table.parts[-1 if table.visible else -2 :]): table for table in tables}
    if name is None:
        if len(tables) != 1:
            choices = f"Tables: {listing(shown)}." if tables else "The database has no tables."
            raise InputError(f"Say where the rows are with --table or --query. {choices}")
        name = next(iter(shown))
    elif table := find_table(engine, name, tables):
        return engine.dialect.table_name(name), table
    # As people type them: spaces or capitals without quotes.
    alike = [text for text in shown if text == name] or [
        text for text in shown if text.casefold() == name.casefold()
    ]
    if len(alike) != 1:
        raise unknown("table", name, shown)
    table = shown[alike[0]]
    return engine.dialect.quote(*table.parts[-1 if table.visible else -2 :]), table


def find_column(name: str, columns: Sequence[Column]) -> Column | None:
    """The column of that name or, failing that, of that name in another case or spacing."""
    exact = [column for column in columns if column.name == name]
    alike = exact or [column for column in columns if _plain(column.name) == _plain(name)]
    if len(alike) > 1:
        names = listing(column.name for column in alike)
        raise InputError(f"{name!r} could mean any of the columns {names}. Give the exact name.")
    return alike[0] if alike else None


def _plain(name: str) -> str:
    return re.sub(r"[\s_]+", "_", name.strip().strip('"').casefold())


def resolve_column(name: str, columns: Sequence[Column]) -> Column:
    column = find_column(name, columns)
    if column is None:
        error = unknown("column", name, (column.name for column in columns))
        if "(" in name or " as " in name.lower():
            raise InputError(f'{error} SQL goes in --query, or in --by as "(SQL) AS name".')
        raise error
    return column
