"""Rows as an Excel workbook."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import xlsxwriter
from rich.cells import cell_len

from ..engines.base import Engine
from ..engines.server import in_duckdb
from ..errors import InputError, without_passwords
from ..statements import Select
from .glossary import meanings
from .text import is_amount, is_rate, named

# Excel's limits. One more row holds the header.
MOST_ROWS = 1_048_575
MOST_CHARACTERS = 32_767
MOST_DIGITS = 15
_INSTEAD = "or write a .csv or .parquet file"
_HEADER = {"bold": True, "font_color": "white", "bg_color": "#17475E"}


def check_length(kind: str, length: int) -> None:
    if length > MOST_ROWS:
        raise InputError(
            f"An Excel sheet holds {MOST_ROWS:,} rows, and there are {length:,} {kind}. "
            f"Ask for fewer, as with --top, {_INSTEAD}."
        )


def cells(engine: Engine, rows: Select) -> Iterator[list[Any]]:
    """The rows. Times and bytes are as DuckDB spells them, since Python's own lose some values."""
    with in_duckdb(engine, rows) as (duckdb, local):
        dialect, columns = duckdb.dialect, duckdb.columns(local)
        selected = [
            dialect.cast(dialect.quote(column.name), "TEXT[]" if column.kind == "array" else "TEXT")
            if column.type.startswith(("DATE", "TIME", "INTERVAL", "BLOB"))
            else dialect.quote(column.name)
            for column in columns
        ]
        days = [place for place, column in enumerate(columns) if column.type == "DATE"]
        for batch in duckdb.stream(dialect.select(local, selected)):
            for row in map(list, batch):
                for place in days:
                    if re.fullmatch(r"\d{4}-\d\d-\d\d", row[place] or ""):
                        row[place] = date.fromisoformat(row[place])
                yield row


def write_workbook(
    path: Path,
    kind: str,
    columns: list[str],
    rows: Iterable[Iterable[Any]],
    settings: Mapping[str, str],
    notices: Sequence[str],
    figures: Sequence[str],
) -> None:
    # Rows go to disk one by one, beside the draft, which is cleared away whatever happens.
    options = {"constant_memory": True, "tmpdir": str(path.parent), "use_zip64": True}
    said = [*settings.items(), *(("note", notice) for notice in notices)]
    try:
        with xlsxwriter.Workbook(path, options) as book:
            result = _Sheet(book, kind.capitalize(), columns, figures)
            result.sheet.autofilter(0, 0, result.fill(rows), len(columns) - 1)
            _Sheet(book, "Settings", ["setting", "value"]).fill(
                (name, without_passwords(text)) for name, text in said
            )
            _Sheet(book, "Columns", ["column", "meaning"]).fill(meanings(kind, columns).items())
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None


class _Sheet:
    def __init__(self, book: Any, title: str, columns: list[str], numeric: Sequence[str] = ()):
        self.sheet = book.add_worksheet(title)
        self.sheet.freeze_panes(1, 0)
        self.sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        # Room for the filter's button.
        self._widths = [max(cell_len(name) + 4, 11) for name in columns]
        self._widest = 60 if numeric else 110
        self._text = book.add_format({"num_format": "@", "valign": "top"})
        self._wrapped = book.add_format({"valign": "top", "text_wrap": True})
        self._key = book.add_format({"num_format": "0", "valign": "top", "align": "left"})
        self._day = book.add_format({"num_format": "yyyy-mm-dd", "valign": "top", "align": "left"})
        self._writers: list[Callable[[int, int, Any, Any], None]] = []
        self._styles = []
        header = book.add_format(_HEADER)
        for place, name in enumerate(columns):
            self._string(0, place, name, header)
            style = {"num_format": _number_format(name), "valign": "top", "align": "right"}
            self._writers.append(self._figure if name in numeric else self._name)
            self._styles.append(book.add_format(style) if name in numeric else None)
            if name in numeric and is_amount(name):
                self._widths[place] = max(self._widths[place], 18)

    def fill(self, rows: Iterable[Iterable[Any]]) -> int:
        """Write the rows, and say how many."""
        number = 0
        for number, row in enumerate(rows, 1):
            for place, value in enumerate(row):
                if value is not None:
                    self._writers[place](number, place, value, self._styles[place])
        for place, width in enumerate(self._widths):
            self.sheet.set_column(place, place, min(width, self._widest))
        return number

    def _figure(self, row: int, column: int, value: Any, style: Any) -> None:
        if math.isfinite(value):
            self.sheet.write_number(row, column, value, style)
        else:
            # Excel has no infinity. Text sorts above every number, as infinity would.
            self._string(row, column, str(float(value)).replace("inf", "∞"), style)

    def _name(self, row: int, column: int, value: Any, _: Any) -> None:
        text = named(value)
        width = cell_len(text) + 2
        self._widths[column] = max(self._widths[column], width)
        if type(value) is int and len(text) <= MOST_DIGITS:
            self.sheet.write_number(row, column, value, self._key)
        elif type(value) is date and value.year > 1900:
            self.sheet.write_datetime(row, column, value, self._day)
        else:
            self._string(row, column, text, self._wrapped if width > self._widest else self._text)

    def _string(self, row: int, column: int, text: str, style: Any) -> None:
        # Excel counts UTF-16 units, so an emoji is two characters.
        if (length := len(text.encode("utf-16-le")) // 2) > MOST_CHARACTERS:
            raise InputError(
                f"An Excel cell holds {MOST_CHARACTERS:,} characters, and {text[:30]!r}… has "
                f"{length:,}. Shorten the names with --labels, {_INSTEAD}."
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup, unless given in pieces.
            self.sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
        else:
            self.sheet.write_string(row, column, text, style)


def _number_format(column: str) -> str:
    if column.endswith("count") or column in ("size", "rank", "baskets", "served", "customers"):
        return "#,##0"
    if is_amount(column):
        return "#,##0.00"
    if column.endswith("support"):
        return "[<0.001]0.0000%;0.00%"
    if is_rate(column):
        return "0.0%"
    return {"p_value": "0.0E+00", "leverage": "0.00000", "difference": "0.00%"}.get(
        column, "#,##0.00"
    )
