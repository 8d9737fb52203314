"""A few rows from outside the database, written into SQL as literals."""

from collections.abc import Iterable, Sequence
from typing import Any

from .dialects import Dialect
from .relations import KEPT_BREAK, Select


def literal_rows(
    dialect: Dialect, types: dict[str, str], rows: Iterable[Sequence[Any]], purpose: str = ""
) -> Select:
    """Rows as a SELECT, which needs no privilege. `types` has each column's DuckDB type."""
    casts = [dialect.translate(f"CAST(:x AS {type})") for type in types.values()]
    places = [f"c{place}" for place in range(1, len(types) + 1)]
    selected = [
        f"{cast.replace(':x', place)} AS {dialect.quote(name)}"
        for cast, place, name in zip(casts, places, types, strict=True)
    ]
    lines = [
        ", ".join(_literal(dialect, value, cast) for value, cast in zip(row, casts, strict=True))
        for row in rows
    ]
    # VALUES cannot be empty.
    values = lines or [", ".join(["NULL"] * len(types))]
    parts = [
        f"SELECT {', '.join(selected)}",
        "FROM (VALUES",
        *(f"  ({line})," for line in values[:-1]),
        f"  ({values[-1]})",
        f") AS given ({', '.join(places)})" + ("" if lines else " WHERE 1 = 0"),
    ]
    return Select("\n".join(part.replace("\n", KEPT_BREAK) for part in parts), purpose)


def _literal(dialect: Dialect, value: Any, cast: str) -> str:
    """Everything travels as text, so that a column has one type until it is cast."""
    if isinstance(value, list | tuple):
        members = ", ".join(_literal(dialect, member, cast) for member in value)
        array = f"array({members})" if dialect.name == "spark" else f"ARRAY[{members}]"
        return cast.replace(":x", array)
    return "NULL" if value is None else dialect.literal(str(value))
