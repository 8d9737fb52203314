"""Reads files of any format as one table."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..engines.duckdb import DuckDB
from ..errors import InputError, listing
from ..statements import Relation, union
from . import orange
from .paths import File, content_format
from .raw import Hints, RawTable
from .sniffing import sniff
from .structured import is_json, read_json, read_parquet
from .text import Text, decoded
lazy from .arff import read_arff
lazy from .workbook import read_sheet

_REFUSALS = {
    "duckdb": "is a DuckDB database, which cannot be read along with other sources. Give it alone",
    "sqlite": "is a SQLite database, which cannot be mined. Export the table as CSV",
    "compressed": "is compressed with neither gzip nor zstd. Unpack it, or pipe it to -",
}
_SPMF = r"([#%][^\r\n]*+\s++)*(@ITEM=|@CONVERTED_FROM|(?<=\s)\d+( \d+)+ *[\r\n])"


def read_files(engine: DuckDB, files: Sequence[File], hints: Hints) -> RawTable:
    first = _read(engine, files[0], hints)
    if len(files) == 1:
        return first
    # Parts of one export are alike, and a small part may say too little about itself.
    hints = replace(hints, header=first.header) if first.lines else hints
    return _stacked(engine, files, [first, *(_read(engine, file, hints) for file in files[1:])])


def _read(engine: DuckDB, file: File, hints: Hints) -> RawTable:
    format = content_format(file.path)
    if format in _REFUSALS:
        raise InputError(f"{file.name} {_REFUSALS[format]}.")
    if format in ("zip", "xls"):
        text, name = read_sheet(engine, file, hints.sheet, first=hints.is_lookup)
        return sniff(text, replace(hints, delimiter=",")).table(engine, format=name)
    if hints.sheet:
        raise InputError(f"--sheet applies to workbooks, and {file.name} is not one.")
    if format == "parquet":
        if (hints.encoding, hints.header, hints.skip) != (None, None, None):
            raise InputError(f"{file.name} is Parquet. Leave out --encoding, --header and --skip.")
        return read_parquet(engine, file)
    text, encoding = decoded(engine, file, hints.encoding)
    raw = _read_text(engine, text, hints)
    return replace(raw, format=f"{encoding} {raw.format}".lstrip())


def _read_text(engine: DuckDB, text: Text, hints: Hints) -> RawTable:
    start = text.start()
    extension = re.sub(r"\.(gz|zst)$", "", text.name.lower()).rpartition(".")[2]
    if re.match(r"(?i)(%[^\r\n]*+\s++)*@relation\s", start):
        return read_arff(engine, text)
    if is_json(text.name, start):
        return read_json(engine, text)
    if re.match(_SPMF, start):
        return _spmf(engine, text, hints)
    if extension == "basket":
        return orange.read_baskets(engine, text, hints)
    if table := orange.read_table(engine, text, hints, extension == "tab"):
        return table
    file = sniff(text, hints)
    if file.syntax.delimiter == " " and not (file.header or hints.names):
        is_pairs = all(len(row) == 2 for row in file.sample) and extension != "dat"
        if not is_pairs and all(cell.isdecimal() for row in file.sample for cell in row):
            return replace(file, header=False).table(engine, format="FIMI", layout="basket")
    return file.table(engine)


def _spmf(engine: DuckDB, text: Text, hints: Hints) -> RawTable:
    """Lines of integers, with comments and `@ITEM=id=name` lines among them."""
    file = sniff(text, replace(hints, delimiter=" ", header=False, skip=hints.skip or 0), "[#%@]")
    if any(":" in cell or cell == "-1" for row in file.sample for cell in row):
        raise InputError(f"{text.name} holds sequences or utilities, not plain baskets.")
    names = engine.dialect.step("layouts/spmf_names", file=text.arguments(engine))
    labels = names if "@ITEM=" in text.start() else None
    return file.table(engine, format="SPMF", layout="basket", labels=labels)


def _stacked(engine: DuckDB, files: Sequence[File], parts: Sequence[RawTable]) -> RawTable:
    """Files with the same columns, in any order, one below the other."""
    first, dialect = parts[0], engine.dialect
    names = [column.name for column in first.columns]
    tables: list[Relation] = []
    for file, part in zip(files, parts, strict=True):
        own = {column.name.lower(): column.kind for column in part.columns}
        alike = own == {column.name.lower(): column.kind for column in first.columns}
        problem = (
            f"{file.name} and {files[0].name} differ in their columns, types or item names: "
            f"{listing(own)} against {listing(names)}. Read them one at a time."
        )
        if part.labels or not (alike or (part.lines and not (first.header or part.header))):
            raise InputError(problem)
        # If they differ, only as lines of baskets can they be read together.
        fails = None if alike else f"error({dialect.literal(problem)})"
        cells = [f"{fails}::TEXT" if fails else dialect.quote(name) for name in names]
        tables.append(dialect.select(part.rows, cells, fails))
    # Lines can be stacked only if their cells are in one order.
    lines = [p.lines for p in parts if p.lines and (not p.header or p.places == first.places)]
    return replace(
        first,
        rows=union(tables),
        sample=first.sample if first.header else [row for p in parts[:20] for row in p.sample],
        skipped=sum((part.skipped for part in parts), Counter()),
        lines=union(lines) if len(lines) == len(parts) else None,
        rewritten=lambda ragged: _stacked(
            engine, files, [p.rewritten(ragged) if p.rewritten else p for p in parts]
        ),
        needs_rewriting=any(part.needs_rewriting for part in parts),
    )
