"""Copies rows between PostgreSQL and DuckDB as CSV: exactly, in order and in bounded memory."""

import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from ...statements import Column, Select, Table
from ..base import spooling
from ..duckdb.engine import DuckDB

# PostgreSQL's name and DuckDB's, of the types that both have. Any other travels as text.
_ALIKE = {
    "boolean": "BOOLEAN",
    "smallint": "SMALLINT",
    "integer": "INTEGER",
    "bigint": "BIGINT",
    "real": "FLOAT",
    "double precision": "DOUBLE",
    "date": "DATE",
    "time without time zone": "TIME",
    "time with time zone": "TIME WITH TIME ZONE",
    "timestamp without time zone": "TIMESTAMP",
    "timestamp with time zone": "TIMESTAMP WITH TIME ZONE",
    "interval": "INTERVAL",
    "uuid": "UUID",
    "bytea": "BLOB",
}
# PostgreSQL's text, @, as DuckDB reads it.
_RESPELLED = {
    # No plus sign, as in -1 days +19:00:00.
    "interval": "replace(@, '+', '')",
    "bytea": "unhex(@[3:])",
    **dict.fromkeys(["date", "timestamp"], r"regexp_replace(@, '^(\S+)(.*) BC$', '\1 (BC)\2')"),
}
_WHOLE = ("smallint", "integer", "bigint")
_NEAREST_IN_POSTGRES = {ours: theirs for theirs, ours in _ALIKE.items()} | {
    **dict.fromkeys(["TINYINT", "UTINYINT"], "smallint"),
    **dict.fromkeys(["USMALLINT", "UINTEGER"], "bigint"),
    **dict.fromkeys(["UBIGINT", "HUGEINT", "UHUGEINT", "DECIMAL"], "numeric"),
    **dict.fromkeys(["TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS"], "timestamp without time zone"),
}
# The longest row that can be read back. PostgreSQL's rows here hold a basket line or a rule.
_LINE_BYTES = 16 << 20


@contextmanager
def for_postgres(origin: DuckDB, rows: Select) -> Iterator[tuple[IO[bytes], list[Column]]]:
    """DuckDB's rows as PostgreSQL reads them, and their columns there."""
    dialect, columns = origin.dialect, origin.columns(rows)
    cells = [_for_postgres(dialect.quote(column.name), column) for column in columns]
    with _spool("rows") as path:
        # Quotes tell empty text from NULL, and a line of \. from the end of the data.
        options = "FORMAT csv, HEADER false, FORCE_QUOTE *"
        origin.write_file(dialect.select(rows, cells).sql, path, options)
        with path.open("rb") as file:
            yield file, [_in_postgres(origin, rows, column) for column in columns]


def from_postgres(
    export: Callable[[list[str], IO[bytes]], str], columns: list[Column], target: DuckDB, label: str
) -> Table:
    """`export` writes some cells of each row to a file, and gives the statement that did."""
    dialect = target.dialect
    sent = [_from_server(dialect.quote(column.name), column) for column in columns]
    with _spool(label) as path:
        with path.open("wb", buffering=1 << 20) as file:
            copy = export(sent, file)
        # A saved script has no such variable, and so looks in the working folder.
        target.connection.execute("SET VARIABLE folder = ?", [f"{path.parent}/"]).fetchall()
        place = f"concat(getvariable('folder'), '{path.name}')"
        texts = ", ".join(f"c{n}: 'VARCHAR'" for n in range(len(columns)))
        csv = Table(
            f"read_csv({place}, columns = {{{texts}}}, auto_detect = false, "
            """header = false, delim = ',', quote = '"', escape = '"', comment = '', """
            r"new_line = '\n', allow_quoted_nulls = false, hive_partitioning = false, "
            f"max_line_size = {_LINE_BYTES}, buffer_size = {_LINE_BYTES})"
        )
        cells = [
            f"{_parsed(target, csv, f'c{n}', column)} AS {dialect.quote(column.name)}"
            for n, column in enumerate(columns)
        ]
        with target.in_order():
            purpose = f"To replay, first save as {path.name} what PostgreSQL gives for:\n{copy};"
            return target.store(label, Select(dialect.select(csv, cells).text, purpose))


def _element(type: str) -> str:
    return re.sub(r"\(.*\)|\[\d*\]$", "", type)


def _from_server(name: str, column: Column) -> str:
    if column.kind != "array" or _element(column.type) in _WHOLE:
        return name
    # As JSON numbers, long decimals would lose digits. As text, char(n) would lose its padding.
    is_text = _element(column.type) in ("text", "character", "bpchar", "character varying")
    return f"to_json({name})" if is_text else f"to_json(CAST({name} AS text[]))"


def _parsed(target: DuckDB, csv: Table, text: str, column: Column) -> str:
    element, is_array = _element(column.type), column.kind == "array"
    if is_array and element in _WHOLE:
        text = f"'[' || {text}[2:-2] || ']'"
    elif is_array:
        text = f"""from_json({text}, '["VARCHAR"]')"""
    type, respelled = _ALIKE.get(element, "VARCHAR"), _RESPELLED.get(element.split()[0])
    if element == "numeric":
        values = target.dialect.select(csv, f"{'unnest' * is_array}({text}) AS value")
        type = _decimal(target, values, is_amount=column.name.endswith("value"))
        if type == "VARCHAR":
            # 1.0 and 1.00 must stay one value.
            respelled = "CASE WHEN contains(@, '.') THEN rtrim(rtrim(@, '0'), '.') ELSE @ END"
    if respelled and is_array:
        text = f"list_transform({text}, lambda x: {respelled.replace('@', 'x')})"
    elif respelled:
        text = respelled.replace("@", text)
    return f"CAST({text} AS {type}{'[]' * is_array})"


def _decimal(target: DuckDB, values: Select, is_amount: bool) -> str:
    """NUMERIC need not declare a scale, so its values say which type holds them all."""
    digits = [
        "coalesce(max(length(ltrim(split_part(value, '.', 1), '-'))), 1)",
        "coalesce(max(length(split_part(value, '.', 2))), 0)",
        "bool_or(value IN ('NaN', 'Infinity', '-Infinity'))",
    ]
    ((whole, scale, special),) = target.fetch(target.dialect.select(values, digits))
    if whole + scale <= 38 and not special:
        return f"DECIMAL({18 if whole + scale <= 18 else 38}, {scale})"
    # An amount may be rounded. A name must keep every digit.
    return "DOUBLE" if is_amount or whole + scale <= 15 else "VARCHAR"


def _in_postgres(origin: DuckDB, rows: Select, column: Column) -> Column:
    type = _NEAREST_IN_POSTGRES.get(_element(column.type), "text")
    if _element(column.type) == "TIMESTAMP_NS":
        # PostgreSQL would round to microseconds, and so make one instant of two.
        text = f"CAST({origin.dialect.quote(column.name)} AS VARCHAR)"
        finer = origin.dialect.select(
            rows, "1", f"regexp_matches({text}, '[.][0-9]{{7}}')", limit=1
        )
        type = "text" if origin.fetch(finer) else type
    return replace(column, type=type + "[]" * (column.kind == "array"))


def _for_postgres(name: str, column: Column) -> str:
    is_blob = _element(column.type) == "BLOB"
    text = (r"'\x' || hex({})" if is_blob else "CAST({} AS VARCHAR)").format
    if column.kind != "array":
        return text(name)
    quoted = rf"""'"' || replace(replace({text("x")}, '\', '\\'), '"', '\"') || '"'"""
    elements = f"list_transform({name}, lambda x: coalesce({quoted}, 'NULL'))"
    return f"'{{' || array_to_string({elements}, ',') || '}}'"


@contextmanager
def _spool(label: str) -> Iterator[Path]:
    with spooling(), tempfile.TemporaryDirectory(prefix="apriori-sql-") as folder:
        yield Path(folder) / f"{label}.csv"
