"""CSV, JSON, JSON Lines and Parquet, and putting any output file in place whole."""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..engines.base import Engine
from ..engines.server import in_duckdb
from ..errors import DatabaseError, InputError
from ..statements import Column, Select
from . import formulas
from .text import harmless

COPY_OPTIONS = {
    "csv": "FORMAT csv, HEADER",
    "json": "FORMAT json, ARRAY",
    "jsonl": "FORMAT json",
    "parquet": "FORMAT parquet",
}
FORMATS = (*COPY_OPTIONS, "xlsx", "html")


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


def write_rows(engine: Engine, rows: Select, format: str, path: Path) -> int:
    """Write the rows, and say how many."""
    with in_duckdb(engine, rows) as (duckdb, local):
        dialect, columns = duckdb.dialect, duckdb.columns(local)
        if format == "csv":
            cells = formulas.guarded(dialect, columns)
        else:
            cells = [_cell(dialect.quote(column.name), column, format) for column in columns]
        return duckdb.write_file(dialect.select(local, cells).sql, path, COPY_OPTIONS[format])


def _cell(name: str, column: Column, format: str) -> str:
    if format.startswith("json") and column.type in ("DOUBLE", "FLOAT"):
        # JSON has no infinity.
        return f"CASE WHEN isfinite({name}) THEN {name} END AS {name}"
    return name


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
