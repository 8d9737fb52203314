"""A text file in UTF-8, which is all that DuckDB reads."""

import codecs
import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import IO

lazy import chardet

from ..engines.duckdb import DuckDB
from ..errors import InputError
from .paths import File, scratch_file

CHUNK = 1 << 20


@dataclass(frozen=True)
class Text(File):
    # The original's encoding, if that was not UTF-8.
    encoding: str | None = None
    has_tabs: bool = True

    @contextmanager
    def lines(self) -> Iterator[IO[str]]:
        with self.opened() as stream:
            yield io.TextIOWrapper(stream, "utf-8-sig", newline="")

    def start(self) -> str:
        with self.lines() as lines:
            return lines.read(1 << 16).lstrip()

    def reading(self, engine: DuckDB) -> str:
        """The arguments that name this file to one of DuckDB's readers."""
        compression = "gzip" if self.is_gzip else "uncompressed"
        path = engine.dialect.literal(self.pattern)
        return f"{path}, compression = '{compression}', hive_partitioning = false"


def decoded(engine: DuckDB, file: File, encoding: str | None) -> Text:
    """The file itself if it is UTF-8, and otherwise a copy that is."""
    if encoding is None:
        is_utf8, has_tabs = _scan(file)
        if is_utf8:
            return Text(file.path, file.name, None, has_tabs)
    return recoded(engine, file, encoding or _detected(file))


def recoded(engine: DuckDB, file: File, encoding: str) -> Text:
    """A copy in UTF-8, with one kind of line end."""
    copy = scratch_file(engine)
    try:
        with file.opened() as stream, copy.open("w", encoding="utf-8", newline="") as target:
            shutil.copyfileobj(io.TextIOWrapper(stream, encoding), target)
    except LookupError:
        raise InputError(f"No encoding is named {encoding!r}. Try cp1252, gbk or utf-16.") from None
    except UnicodeError as error:
        raise InputError(
            f"{file.name} is not {encoding} text ({getattr(error, 'reason', error)}). "
            "Give its encoding with --encoding."
        ) from None
    return Text(copy, file.name, encoding)


def _scan(file: File) -> tuple[bool, bool]:
    """Whether the file is UTF-8, and whether it has tabs, which are slow to trim."""
    decoder, has_tabs = codecs.getincrementaldecoder("utf-8")(), False
    with file.opened() as stream:
        try:
            while chunk := stream.read(CHUNK):
                if b"\0" in chunk:
                    return False, True
                if not chunk.isascii() or decoder.getstate()[0]:
                    decoder.decode(chunk)
                has_tabs = has_tabs or b"\t" in chunk
            decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            return False, True
    return True, has_tabs


def _detected(file: File) -> str:
    with file.opened() as stream:
        # Only lines beyond ASCII say anything, and the first may come late.
        telling = (line for line in stream if not line.isascii() or b"\0" in line)
        sample = b"".join(islice(telling, 2000))
    # Among DOS and Mac code pages, a lone £ or curly quote is taken for a letter.
    encoding = chardet.detect(sample, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    if not encoding:
        raise InputError(
            f"{file.name} is neither text nor a format that can be mined. "
            "If it is text, give its encoding with --encoding."
        )
    return encoding
