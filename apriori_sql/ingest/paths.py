"""Finds the files that the user means, and what each of them is."""

import glob
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from compression import gzip, zlib, zstd
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from ..engines.duckdb import DuckDB, is_database
from ..errors import InputError

STDIN = Path("-")
_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"\x28\xb5": "zstd"}
_SIGNATURES = {
    "sqlite": rb"SQLite format 3\x00",
    "parquet": rb"PAR1[\x00-\x1f]",
    "zip": rb"PK\x03\x04",
    "xls": rb"\xd0\xcf\x11\xe0",
    "compressed": rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf",
}
_EXTENSIONS = r"csv|tsv|txt|dat|gz|zst|tab|basket|parquet|json|jsonl|ndjson|xlsx?|arff"


@dataclass(frozen=True)
class File:
    """A file that can be read more than once. `name` is what the user calls it."""

    path: Path
    name: str

    @property
    def compression(self) -> str:
        return _COMPRESSIONS.get(_start(self.path)[:2], "uncompressed")

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        opener: Any = {"gzip": gzip.open, "zstd": zstd.open}.get(self.compression, open)
        try:
            with opener(self.path, "rb") as stream:
                yield stream
        except (EOFError, zlib.error, gzip.BadGzipFile, zstd.ZstdError) as error:
            raise InputError(f"{self.name} is damaged: {error}. Copy it again.") from None

    @property
    def pattern(self) -> str:
        """The path as DuckDB wants it, since it takes every path for a glob."""
        return glob.escape(str(self.path.absolute()))


def are_paths(given: Any) -> bool:
    several = given if isinstance(given, list | tuple) else [given]
    return bool(several) and all(isinstance(each, str | os.PathLike) for each in several)


def refuse_url(given: Any) -> None:
    """The rest of a URL is never shown: it may hold a password."""
    if isinstance(given, str) and (url := re.match(r"\s*([\w+.:-]+)://", given)):
        raise InputError(
            f"Cannot open a {url[1]}:// URL. A source is a postgresql:// or sc:// URL, "
            "a DuckDB file or a local data file."
        )


def looks_like_file(name: str) -> bool:
    return os.path.isfile(name) or "/" in name or os.sep in name or has_data_extension(name)


def has_data_extension(name: str) -> bool:
    return bool(re.search(rf"(?i)\.({_EXTENSIONS})$", name))


def find_files(given: Any) -> tuple[Path, ...]:
    """The files of paths and globs, each once. A file's own name comes before a pattern."""
    found: dict[str, Path] = {}
    for each in given if isinstance(given, list | tuple) else [given]:
        name = os.path.expanduser(each)
        exists = name == "-" or os.path.exists(name)
        matches = [name] if exists else sorted(glob.glob(name, recursive=True))
        if not matches:
            shown = "that" if re.search(r"://|(?i:password|pwd)\s*=|:.*@", name) else repr(name)
            verb = "matches" if "*" in name else "is named"
            raise InputError(f"No file {verb} {shown}. Check the path.")
        if exists and os.path.isdir(name):
            example = os.path.join(name, "*.csv")
            raise InputError(f"{name} is a folder. Name a file, or a glob such as '{example}'.")
        found |= {os.path.realpath(m): Path(m) for m in matches if not os.path.isdir(m)}
    if not found:
        raise InputError(f"{given} matches only folders. Name the files in them.")
    return tuple(found.values())


def content_format(path: Path) -> str:
    """What a file is, by its content. A pipe is not looked at, since that would consume it."""
    if is_database(path):
        return "duckdb"
    start = _start(path) if path != STDIN and path.is_file() else b""
    return next((name for name, mark in _SIGNATURES.items() if re.match(mark, start, re.S)), "text")


def title_of(paths: Sequence[Path]) -> str:
    first = "standard input" if paths[0] == STDIN else paths[0].name
    return first if len(paths) == 1 else f"{first} and {len(paths) - 1:,} more"


def spooled(engine: DuckDB, path: Path) -> File:
    """The file itself or, for a pipe, a copy of what comes through it."""
    if path != STDIN and path.is_file():
        return File(path, str(path))
    if path == STDIN and sys.stdin.isatty():
        raise InputError("Nothing is piped to standard input. Pipe the data in, or name a file.")
    copy = scratch_file(engine)
    pipe = nullcontext(sys.stdin.buffer) if path == STDIN else _readable(path)
    with pipe as stream, copy.open("wb") as target:
        shutil.copyfileobj(stream, target)
    return File(copy, title_of([path]))


def scratch_file(engine: DuckDB) -> Path:
    """A private path that lasts until the engine closes."""
    engine.journal.replays = False
    folder = engine.resources.enter_context(tempfile.TemporaryDirectory(prefix="apriori-sql-"))
    return Path(folder, "copy")


def _start(path: Path) -> bytes:
    with _readable(path) as stream:
        return stream.read(32)


def _readable(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
