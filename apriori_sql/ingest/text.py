"""A text file in UTF-8, which is all that DuckDB reads, and the records on its lines."""

import csv
import io
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import IO
from unicodedata import normalize

lazy import chardet

from ..engines.duckdb import DuckDB
from ..errors import InputError
from .paths import File, scratch_file

# DuckDB's limit. A line this long holds over 100,000 items.
MAX_LINE = 2_000_000
# A quoted cell, or else a cell in brackets that no quotes protect.
_QUOTED_OR_LIST = re.compile(
    r"""("(?:[^"]|"")*+")|(?<![^,;\t|]) *((?:\[|\{|\(').{0,99999}?[]})]) *(?=[,;\t|]|\s*$)"""
)


@dataclass(frozen=True)
class Text(File):
    encoding: str = "utf-8-sig"

    @contextmanager
    def decoding(self, newline: str | None = "") -> Iterator[IO[str]]:
        try:
            with self.opened() as stream:
                yield io.TextIOWrapper(stream, self.encoding, newline=newline)
        except LookupError:
            raise InputError(f"No encoding is named {self.encoding!r}. Try cp1252.") from None
        except UnicodeError:
            raise InputError(
                f"{self.name} is not {self.encoding.removesuffix('-sig')} text. "
                "Give its encoding, such as --encoding cp1252."
            ) from None

    def start(self) -> str:
        with self.decoding() as stream:
            return stream.read(1 << 16).lstrip()

    def lines(self) -> Iterator[str]:
        with self.decoding() as stream:
            for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE), ""), 1):
                if "\0" in line:
                    raise self.fault(number, "has a NUL character. Remove it, or give --encoding.")
                if len(line) > MAX_LINE // 4 and len(line.encode()) >= MAX_LINE:
                    raise self.fault(number, "is over the limit of 2 MB. Check its line breaks.")
                yield line

    def fault(self, line: int, problem: str) -> InputError:
        return InputError(f"Line {line:,} of {self.name} {problem}")

    def copied(self, engine: DuckDB) -> Text:
        """In UTF-8, with one kind of line end."""
        copy = scratch_file(engine)
        with self.decoding(None) as stream, copy.open("w", encoding="utf-8", newline="") as target:
            shutil.copyfileobj(stream, target)
        return Text(copy, self.name)

    def arguments(self, engine: DuckDB) -> str:
        """What names this file to one of DuckDB's readers."""
        path = engine.dialect.literal(self.pattern)
        return f"{path}, compression = '{self.compression}', hive_partitioning = false"


def decoded(engine: DuckDB, file: File, encoding: str | None) -> tuple[Text, str]:
    """The file in UTF-8, and the encoding that it had, if another."""
    with file.opened() as stream:
        start = stream.read(chardet.DEFAULT_MAX_BYTES + 1)
    # Among DOS and Mac code pages, a lone £ or curly quote is taken for a letter.
    era = chardet.EncodingEra.MODERN_WEB
    found = encoding or chardet.detect(start, encoding_era=era, prefer_superset=False)["encoding"]
    if found is None or (not encoding and found.lower() in ("ascii", "utf-8", "utf-8-sig")):
        return Text(file.path, file.name), ""
    return Text(file.path, file.name, found).copied(engine), found


@dataclass(frozen=True)
class Syntax:
    delimiter: str
    # What a comment line starts with, as a pattern.
    comment: str | None = None
    # Cells in brackets are lists, though not in quotes.
    bare_lists: bool = False
    verbatim: bool = False

    def records(
        self, lines: Iterable[str], strict: bool = False
    ) -> Iterator[tuple[int, list[str] | None]]:
        """Each record's cells, or None for a comment, and how many lines it takes."""
        csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE))
        lines = iter(lines)
        for line in lines:
            if self.comment and re.match(self.comment, line):
                yield 1, None
                continue
            reader = csv.reader(
                chain([with_lists_quoted(line) if self.bare_lists else line], lines),
                delimiter=self.delimiter,
                skipinitialspace=not self.verbatim,
                quoting=csv.QUOTE_NOTNULL if self.verbatim and strict else csv.QUOTE_MINIMAL,
                strict=strict,
            )
            row = next(reader)
            if not self.verbatim:
                row = [normalize("NFC", cell.strip()) for cell in row]
            yield reader.line_num, list(filter(None, row)) if self.delimiter == " " else row


def with_lists_quoted(line: str) -> str:
    return _QUOTED_OR_LIST.sub(lambda m: m[1] or '"' + m[2].replace('"', '""') + '"', line)
