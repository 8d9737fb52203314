"""CSV, JSON, JSON Lines and Parquet, and putting any output file in place whole."""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..engines.base import Engine
from ..engines.server import in_duckdb
from ..errors import DatabaseError, InputError
from ..statements import Column, Dialect, Select
from . import formulas
from .text import harmless

COPY_OPTIONS = {
    "csv": "FORMAT csv, HEADER",
    "json": "FORMAT json, ARRAY",
    "jsonl": "FORMAT json",
    "parquet": "FORMAT parquet",
}
FORMATS = (*COPY_OPTIONS, "xlsx", "html")
# The type to write as, and the text of a value that it cannot hold.
_PARQUET_LIMITS = {
    "INTERVAL": ("INTERVAL", "-|[.][0-9]{4}"),
    **dict.fromkeys(["HUGEINT", "UHUGEINT"], ("DECIMAL(38, 0)", "[0-9]{39}")),
}


def output_format(path: Path) -> str:
    format = path.suffix.lower().removeprefix(".")
    if format not in FORMATS:
        endings = ", ".join(f".{name}" for name in FORMATS)
        raise InputError(f"Cannot tell the format of {path}. End its name in one of {endings}.")
    return format


def check_destination(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse a path that cannot or must not be written. Cheap, so it also runs before mining."""
    folder = path.resolve().parent
    if not folder.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}. Create it.")
    if path.exists() and not path.is_file():
        raise InputError(f"Cannot write {path}: it is not a plain file. Choose another name.")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise InputError(f"Cannot write {path}: permission denied. Choose another place.")
    if path.exists() and any(os.path.exists(other) and path.samefile(other) for other in inputs):
        raise InputError(f"{path} is an input, which is never changed. Choose another name.")


def write_rows(
    engine: Engine, rows: Select, format: str, path: Path, figures: Collection[str] | None = None
) -> int:
    """Write the rows, and say how many. `figures` are the columns that are no names."""
    with in_duckdb(engine, rows) as (duckdb, local):
        dialect, columns = duckdb.dialect, duckdb.columns(local)

        def cell(column: Column) -> str:
            is_figure = figures is None or column.name in figures
            if format == "parquet":
                return _parquet(duckdb, local, column, is_figure)
            return _json(dialect, column, is_figure and column.kind != "array")

        if format == "csv":
            cells = formulas.guarded(dialect, columns, cell)
        else:
            cells = [f"{cell(column)} AS {dialect.quote(column.name)}" for column in columns]
        return duckdb.write_file(dialect.select(local, cells).sql, path, COPY_OPTIONS[format])


def _json(dialect: Dialect, column: Column, is_figure: bool) -> str:
    """JSON has no infinity or NaN, and its readers round long fractions. Such names are text."""
    name, type = dialect.quote(column.name), column.type.removesuffix("[]")
    is_float = type in ("DOUBLE", "FLOAT")
    if is_figure:
        return f"CASE WHEN isfinite({name}) THEN {name} END" if is_float else name
    if not (is_float or (type.startswith("DECIMAL") and not type.endswith(",0)"))):
        return name
    x = "x" if column.kind == "array" else name
    fits = f"isfinite({x})" if is_float else f"TRY_CAST({x}::DOUBLE::VARCHAR AS {type}) = {x}"
    value = f"CASE WHEN {fits} THEN to_json({x}) ELSE to_json({x}::VARCHAR) END"
    return f"[{value} FOR x IN {name}]" if column.kind == "array" else value


def _parquet(duckdb: Engine, rows: Select, column: Column, is_figure: bool) -> str:
    """Names that Parquet would round or refuse are written as text."""
    dialect, name = duckdb.dialect, duckdb.dialect.quote(column.name)
    element, brackets = column.type.removesuffix("[]"), "[]" * (column.kind == "array")
    if element not in _PARQUET_LIMITS or (is_figure and not brackets):
        return name
    type, beyond = _PARQUET_LIMITS[element]
    unfit = f"regexp_matches(CAST({name} AS VARCHAR), '{beyond}')"
    if duckdb.fetch(dialect.select(rows, "1", unfit, limit=1)):
        type = "VARCHAR"
    return f"CAST({name} AS {type}{brackets})"


def print_file(path: Path) -> None:
    """Copy a file to stdout. On a terminal, control characters are spelled out."""
    with path.open("rb") as file:
        if sys.stdout.isatty():
            for line in file:
                print(harmless(line.decode().removesuffix("\n")))
        else:
            shutil.copyfileobj(file, sys.stdout.buffer)


@contextmanager
def draft(name: str) -> Iterator[Path]:
    """A path to write to, out of the user's sight."""
    with tempfile.TemporaryDirectory(prefix="apriori-sql-") as folder:
        yield Path(folder) / name


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the place of `path` once it is whole."""
    target = path.resolve()
    try:
        with draft("draft" + target.suffix) as written:
            yield written
            if target.exists():
                shutil.copymode(target, written)
            _move(written, target)
    except OSError as error:
        raise DatabaseError(f"Could not write {path}: {error.strerror}. It is as it was.") from None


def _move(written: Path, target: Path) -> None:
    try:
        written.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        # Only a rename within one file system is atomic.
        with tempfile.TemporaryDirectory(prefix=".apriori-sql-", dir=target.parent) as beside:
            Path(shutil.copy(written, beside)).replace(target)
