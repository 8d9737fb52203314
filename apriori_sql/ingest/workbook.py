"""Excel workbooks. A sheet becomes CSV, so that titles and headers are found in the same way."""

import fastexcel

from ..engines.duckdb import DuckDB
from ..errors import InputError, listing, unknown
from .paths import File, scratch_file
from .text import Text


def read_sheet(engine: DuckDB, file: File, name: str | None, first: bool) -> tuple[Text, str]:
    """The sheet as text, and how to speak of it. With `first`, there is no need to name one."""
    try:
        book = fastexcel.read_excel(file.path.read_bytes())
        names = [_named(name, book.sheet_names)] if name else book.sheet_names
        sheets = [book.load_sheet(n, header_row=None, skip_rows=0, dtypes="string") for n in names]
    except fastexcel.FastExcelError:
        raise InputError(
            f"{file.name} is not a workbook that can be read. Unpack it if it is a zip archive; "
            "otherwise save it again as .xlsx or .csv, with no password."
        ) from None
    filled = [sheet for sheet in sheets if sheet.height and (name or sheet.visible == "visible")]
    if not filled:
        raise InputError(f"{file.name} is empty. There is nothing to read.")
    if len(filled) > 1 and not first:
        choices = listing(sheet.name for sheet in filled)
        raise InputError(f"{file.name} has several sheets. Choose one with --sheet: {choices}.")
    copy, connection, quote = scratch_file(engine), engine.connection, engine.dialect.quote
    # As text, a number is rounded to 9 decimals. As numbers, the other cells are lost.
    numbers = book.load_sheet(filled[0].name, header_row=None, skip_rows=0, dtypes="float")
    connection.register("texts", filled[0])
    connection.register("numbers", numbers)
    cells = (
        f"if(TRY_CAST(texts.{c} AS DOUBLE) <> numbers.{c}, numbers.{c}::TEXT, texts.{c})"
        for c in (quote(column.name) for column in numbers.selected_columns)
    )
    rows = f"SELECT {', '.join(cells)} FROM texts POSITIONAL JOIN numbers"
    with engine.in_order():
        path = engine.dialect.literal(str(copy))
        connection.execute(f"COPY ({rows}) TO {path} (FORMAT csv, HEADER false)").fetchall()
    connection.unregister("texts")
    connection.unregister("numbers")
    return Text(copy, file.name), f"the sheet {filled[0].name}"


def _named(name: str, names: list[str]) -> str:
    """The sheet of that name, in any letter case, or at that place."""
    alike = [sheet for sheet in names if sheet.strip().casefold() == name.strip().casefold()]
    if not alike and name.isdecimal() and 1 <= int(name) <= len(names):
        return names[int(name) - 1]
    if not alike:
        raise unknown("sheet", name, names)
    return alike[0]
