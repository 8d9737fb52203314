"""CSV cells that a spreadsheet would run as formulas get an apostrophe, and lose it when read.

A value may itself be '=1, and rule files from before the apostrophes hold it bare. So a row that
has been changed says so, by a space after the bracket of each list, which JSON ignores.
"""

import re
from collections.abc import Callable, Sequence

from ..statements import Column, Dialect

# Also behind apostrophes, so that the added one can be told from the value's own. -5 is harmless.
_FORMULA = "'*([\t\r]|[ \n]*([=@\uff1d\uff20]|[-+\uff0b\uff0d].*[^0-9.]))"


def guarded(
    dialect: Dialect, columns: Sequence[Column], for_json: Callable[[Column], str]
) -> list[str]:
    """DuckDB's SQL for the cells of a CSV file, with lists as JSON."""
    names = {column: dialect.quote(column.name) for column in columns}
    pattern = dialect.literal(f"^{_FORMULA}")
    risky = {
        column: f"regexp_matches(CAST({name} AS VARCHAR), {pattern})"
        for column, name in names.items()
        if column.kind == "text"
        or (column.kind != "array" and column.type.startswith(("ENUM", "BLOB", "JSON")))
    }
    cells = []
    for column, cell in names.items():
        if column in risky:
            cell = f"CASE WHEN {risky[column]} THEN '''' ELSE '' END || CAST({cell} AS VARCHAR)"
        elif column.kind == "array":
            cell = f"CAST(to_json({for_json(column)}) AS VARCHAR)"
            if changed := " OR ".join(risky.values()):
                cell = f"CASE WHEN {changed} THEN '[ ' || {cell}[2:] ELSE {cell} END"
        heading = "'" * bool(re.match(_FORMULA, column.name)) + column.name
        cells.append(f"{cell} AS {dialect.quote(heading)}")
    return cells


def unguarded(dialect: Dialect, cell: str, list_cell: str) -> str:
    """SQL for a text cell as it was. `list_cell` is a list of the same row."""
    pattern = dialect.literal(f"^'{_FORMULA}")
    return dialect.expression(
        t"CASE WHEN {list_cell} LIKE '[ %' AND regexp_matches({cell}, {pattern}) "
        t"THEN substring({cell}, 2) ELSE {cell} END"
    )


def unguarded_name(heading: str) -> str:
    return heading[1:] if re.match(f"'{_FORMULA}", heading) else heading
