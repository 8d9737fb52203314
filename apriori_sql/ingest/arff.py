"""Weka's ARFF, dense or sparse. Its data becomes CSV, and its declarations settle the layout."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..engines.duckdb import DuckDB
from ..errors import InputError
from . import clues
from .delimited import Delimited, bounded_lines, records
from .grid import distinct_names, sample_size
from .paths import scratch_file
from .text import Text

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)")
_VALUE = re.compile(rf"(?:^|,)\s*((?:\d+\s+)?(?:{_QUOTED})|[^,]*)\s*")


@dataclass(frozen=True)
class Attribute:
    name: str
    # The values of a nominal attribute.
    values: list[str]
    is_number: bool

    @property
    def is_flag(self) -> bool:
        return bool(self.values) and len(self.values) <= 2 and clues.are_flags(self.values)

    @property
    def default(self) -> str:
        """What a sparse row means by leaving it out. Of one value, only absence makes sense."""
        return self.values[0] if len(self.values) > 1 else "0" * self.is_number


def read_arff(engine: DuckDB, text: Text) -> tuple[Delimited, dict[str, Any]]:
    """The data, and what the declarations say about its grid."""
    stripped = enumerate((line.strip() for line in bounded_lines(text)), 1)
    lines = ((number, line) for number, line in stripped if line and not line.startswith("%"))
    attributes = list(_attributes(text, lines))
    copy = scratch_file(engine)
    with copy.open("w", encoding="utf-8", newline="") as target:
        csv.writer(target).writerows(_row(text, *line, attributes) for line in lines)
    with copy.open(encoding="utf-8", newline="") as written:
        sample = list(islice(records(written, ","), sample_size(len(attributes))))
    titles = [attribute.name for attribute in attributes]
    marks = any(a.is_flag and len(a.values) == 1 for a in attributes)
    onehot = marks or all(a.is_flag or clues.names_id(a.name) for a in attributes)
    nominal = frozenset(
        name
        for name, attribute in zip(distinct_names(titles), attributes, strict=True)
        if not (attribute.is_number or (onehot and attribute.is_flag))
    )
    layout = "onehot" if onehot else "categorical"
    table = Delimited(Text(copy, text.name, has_tabs=False), ",", True, titles, sample)
    return table, {"facts": ("ARFF",), "layout": layout, "nominal": nominal}


def _attributes(text: Text, lines: Iterator[tuple[int, str]]) -> Iterator[Attribute]:
    declared = False
    for number, line in lines:
        if line.lower().startswith("@data") and declared:
            return
        if match := _ATTRIBUTE.fullmatch(line):
            type, declared = match[2], True
            values = _VALUE.findall(type[1 : type.rfind("}")]) if type.startswith("{") else []
            is_number = type.lower().startswith(("numeric", "real", "integer"))
            yield Attribute(_unquoted(match[1]), list(map(_unquoted, values)), is_number)
        elif not line.lower().startswith("@relation"):
            raise InputError(f"Line {number:,} of {text.name} should declare an @attribute.")
    raise InputError(f"{text.name} has no @data line. Check that the file is whole.")


def _row(text: Text, number: int, line: str, attributes: list[Attribute]) -> list[str]:
    if line.startswith("{"):
        row = [attribute.default for attribute in attributes]
        for entry in filter(None, _VALUE.findall(line[1 : line.rfind("}")].strip())):
            match = re.fullmatch(r"(\d{1,9})\s+(.+)", entry)
            if not match or int(match[1]) >= len(row):
                raise InputError(
                    f"Line {number:,} of {text.name} has {entry[:40]!r} where an attribute's "
                    "index and value are expected. Correct the line."
                )
            row[int(match[1])] = _unquoted(match[2])
        return row
    quoted = "'" in line or '"' in line
    row = list(map(_unquoted, _VALUE.findall(line))) if quoted else line.split(",")
    if len(row) != len(attributes):
        raise InputError(
            f"Line {number:,} of {text.name} has {len(row)} values for {len(attributes)} "
            "attributes. Correct or remove the line."
        )
    return row


def _unquoted(value: str) -> str:
    value = value.strip()
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if re.fullmatch(_QUOTED, value) else value
