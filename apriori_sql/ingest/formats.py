"""Reads files of any format as one grid."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..engines.duckdb import DuckDB
from ..errors import InputError, listing
from ..options import Reading
from ..statements import Relation, union
from . import clues
from .delimited import Delimited, sniff
from .grid import Grid
from .paths import File, content_format
from .structured import is_json, read_json, read_parquet
from .text import decoded
from .tidy import tidied
lazy from .arff import read_arff
lazy from .spmf import read_spmf
lazy from .workbook import read_sheet

_REFUSALS = {
    "duckdb": "is a DuckDB database, which cannot be read along with other sources. Give it alone",
    "sqlite": "is a SQLite database, which cannot be mined. Export the table as CSV",
    "compressed": "is compressed with something other than gzip. Unpack it, or pipe it to -",
}


def read_files(
    engine: DuckDB, files: Sequence[File], options: Reading, is_lookup: bool = False
) -> Grid:
    first = _read(engine, files[0], options, is_lookup)
    if len(files) == 1:
        return first
    if first.ragged and first.header is not None:
        # Parts of one export are alike, and a small part may say too little about itself.
        options = Reading.of(options, Reading(header=first.header))
    grids = [first, *(_read(engine, file, options, is_lookup) for file in files[1:])]
    return _stacked(engine, files, grids)


def _read(engine: DuckDB, file: File, options: Reading, is_lookup: bool) -> Grid:
    format = content_format(file.path)
    if format in _REFUSALS:
        raise InputError(f"{file.name} {_REFUSALS[format]}.")
    if format in ("zip", "xls"):
        text, fact = read_sheet(engine, file, options.sheet, first=is_lookup)
        sheet = sniff(text, Reading.of(options, Reading(delimiter=",")), is_lookup)
        return replace(_delimited(engine, sheet), facts=(fact,))
    options.refuse(("sheet",), f"applies to workbooks, and {file.name} is not one")
    if format == "parquet":
        options.refuse(("encoding", "header"), f"applies to text, and {file.name} is Parquet")
        return read_parquet(engine, file)
    text = decoded(engine, file, options.encoding)
    start = text.start()
    if re.match(r"(?i)(%[^\r\n]*+\s++)*@relation\s", start):
        table, declared = read_arff(engine, text)
        return replace(table.grid(engine), **declared)
    if is_json(text.name, start):
        return read_json(engine, text)
    if re.match(r"([#%][^\r\n]*+\s++)*(@ITEM=|@CONVERTED_FROM|(?<=\s)\d+( \d+)* *[\r\n])", start):
        return read_spmf(engine, text)
    table = sniff(text, options, is_lookup)
    grid = _delimited(engine, table)
    cells = (cell for row in table.sample for cell in row)
    if table.delimiter == " " and not table.header and all(map(str.isdecimal, cells)):
        is_dat = re.search(r"(?i)\.dat(\.gz)?$", file.name)
        pairs = clues.usual(map(len, table.sample)) == (2, 1.0) and not is_dat
        if not (pairs or options.item):
            return replace(grid, facts=("FIMI",), layout="basket", header=False)
    return grid


def _delimited(engine: DuckDB, file: Delimited) -> Grid:
    return replace(file.grid(engine), mend=lambda ragged: tidied(engine, file, ragged).grid(engine))


def _stacked(engine: DuckDB, files: Sequence[File], grids: Sequence[Grid]) -> Grid:
    """Files with the same columns, in any order, one below the other."""
    first, quote = grids[0], engine.dialect.quote
    names = [column.name for column in first.columns]
    tables: list[Relation] = []
    for file, grid in zip(files, grids, strict=True):
        own = {column.name.lower(): column for column in grid.columns}
        alike = own.keys() == {name.lower() for name in names} and all(
            own[column.name.lower()].kind == column.kind for column in first.columns
        )
        lists = not (first.header or grid.header) and grid.ragged
        if grid.labels or not (alike or lists):
            raise InputError(
                f"{file.name} and {files[0].name} differ in their columns, types or item names: "
                f"{listing(own)} against {listing(names)}. Read them one at a time."
            )
        if alike:
            tables.append(engine.dialect.select(grid.rows, [quote(name) for name in names]))
        else:
            # Only as lines of a basket file can they be read together.
            problem = f"{file.name} does not have the {len(names)} columns of {files[0].name}."
            fails = f"error({engine.dialect.literal(problem)})"
            tables.append(
                engine.dialect.select(grid.rows, [f"{fails}::TEXT" for _ in names], fails)
            )
    # Lines can be stacked only if their cells are in one order.
    lines = [g.ragged for g in grids if g.ragged and (not g.header or g.places == first.places)]
    sample = first.sample
    if not first.header:
        rows = [row for grid in grids[:20] for row in grid.sample()]
        sample = lambda: rows  # noqa: E731

    def mend(ragged: bool) -> Grid:
        return _stacked(engine, files, [g.mend(ragged) if g.mend else g for g in grids])

    return replace(
        first,
        rows=union(tables),
        sample=sample,
        title_rows=sum(grid.title_rows for grid in grids),
        ragged=union(lines) if len(lines) == len(grids) else None,
        bare=None,
        mend=mend,
    )
