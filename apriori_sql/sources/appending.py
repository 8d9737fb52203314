"""`load --append`: what new rows must be like to join those of a table."""

import re
from collections.abc import Sequence
from math import inf

from ..engines.base import Engine
from ..errors import InputError, listing
from ..statements import Column, Table


def check_columns(engine: Engine, table: Table, new: Sequence[Column], origin: Engine) -> None:
    """Refuse rows that the table would round, or in which it would make two values one."""
    fold = str if engine.dialect.case_sensitive else str.lower
    old = {fold(column.name): column for column in engine.columns(table)}
    if old.keys() != {fold(column.name) for column in new}:
        raise InputError(
            f"{table.name} has the columns {listing(old)}, and the new rows have "
            f"{listing(column.name for column in new)}. Give the options that it was loaded with."
        )
    for column in new:
        there = old[fold(column.name)]
        alike = engine.dialect.duckdb_type(there.type) == origin.dialect.duckdb_type(column.type)
        if not (_holds(there, column) or (alike and column.kind != "number")):
            raise InputError(
                f"{column.name} is {there.type} in {table.name} and {column.type} in the new "
                "rows, which would not stay as they are. Change the column's type with ALTER "
                "TABLE, or load all the rows again with --replace."
            )


def _holds(old: Column, new: Column) -> bool:
    if old.kind == "text":
        # A fraction has many spellings.
        return new.kind != "number"
    if not {old.kind, new.kind} <= {"integer", "number"}:
        return False
    if _is_float(old):
        # An amount may be rounded to a double, and a name may not.
        wide = old.type.lower().startswith("double")
        return (wide and new.name == "value") or (_is_float(new) and (wide or old.type == new.type))
    return _decimals(old) >= _decimals(new)


def _is_float(column: Column) -> bool:
    return column.type.lower().startswith(("double", "float", "real"))


def _decimals(column: Column) -> float:
    scale = re.search(r", ?(\d+)\)", column.type)
    return 0 if column.kind == "integer" else int(scale[1]) if scale else inf


def last_number(engine: Engine, table: Table) -> int:
    """The tid after which new baskets are numbered."""
    if next(c for c in engine.columns(table) if c.name.lower() == "tid").kind != "integer":
        raise InputError(
            f"The new baskets are numbered, and the tids of {table.name} are not numbers. "
            "Name the column that tells baskets apart with --tid."
        )
    return int(engine.fetch(engine.dialect.select(table, "coalesce(max(tid), 0)"))[0][0])


def rejoin(engine: Engine, table: Table, last: int, names: Sequence[str]) -> None:
    """`names` are the columns that together name a basket."""
    keys = [engine.dialect.quote(name) for name in names]
    same = " AND ".join(f"earlier.{key} = added.{key}" for key in keys)
    update = engine.dialect.step(
        "layouts/rejoined", table=table, keys=keys, last=last, same_basket=same
    )
    engine.execute(update.sql, update.purpose)
