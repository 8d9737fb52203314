"""Weka's ARFF, dense or sparse. Its data becomes CSV, and its declarations settle the layout."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import batched, islice

from ..engines.duckdb import DuckDB
from ..errors import InputError
from .delimited import Delimited
from .paths import scratch_file
from .raw import RawTable, distinct_names, sample_size
from .text import Syntax, Text
from .vocabulary import are_flags, form, names_id

# As in Weka, commas and white space alike separate tokens, and % starts a comment.
_TOKEN = re.compile(r"""%.*|('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[{}'"]|[^\s,%{}'"]+)""")


@dataclass(frozen=True)
class Attribute:
    name: str
    # The values of a nominal attribute.
    values: list[str]
    is_number: bool

    @property
    def is_flag(self) -> bool:
        return 0 < len(self.values) <= 2 and are_flags(map(form, self.values))

    @property
    def default(self) -> str:
        """What a sparse row means by leaving it out. Of one value, only absence makes sense."""
        return self.values[0] if len(self.values) > 1 else "0" * self.is_number


def read_arff(engine: DuckDB, text: Text) -> RawTable:
    tokens = (list(filter(None, _TOKEN.findall(line))) for line in text.lines())
    lines = ((number, line) for number, line in enumerate(tokens, 1) if line)
    attributes = list(_attributes(text, lines))
    rows, copy = (_row(text, *line, attributes) for line in lines), scratch_file(engine)
    sample = list(islice(rows, sample_size(len(attributes))))
    with copy.open("w", encoding="utf-8", newline="") as target:
        for part in (sample, rows):
            csv.writer(target).writerows(part)
    titles = [attribute.name for attribute in attributes]
    numeric = [p for p, a in enumerate(attributes) if a.is_number and not names_id(a.name)]
    onehot = (
        any(a.is_flag and len(a.values) == 1 for a in attributes)
        or all(a.is_flag or names_id(a.name) for a in attributes)
        or (len(numeric) > 1 and are_flags(form(r[p]) for r in sample for p in numeric if r[p]))
    )
    nominal = frozenset(
        name
        for name, attribute in zip(distinct_names(titles), attributes, strict=True)
        if not (attribute.is_number or (onehot and attribute.is_flag))
    )
    layout = "onehot" if onehot else "categorical"
    file = Delimited(Text(copy, text.name), Syntax(","), titles, sample)
    return file.table(engine, format="ARFF", layout=layout, nominal=nominal, missing=())


def _attributes(text: Text, lines: Iterator[tuple[int, list[str]]]) -> Iterator[Attribute]:
    declared = False
    for number, (keyword, *rest) in lines:
        match keyword.lower(), rest:
            case "@data", _ if declared:
                return
            case "@attribute", [name, type, *values] if type.lower() != "relational":
                declared, is_number = True, type.lower().startswith(("numeric", "real", "integer"))
                values = values[:-1] if type == "{" else []
                yield Attribute(_value(name), list(map(_value, values)), is_number)
            case other, _ if other != "@relation":
                raise text.fault(number, "should declare an @attribute that is not relational.")
    raise InputError(f"{text.name} has no @data line. Check that the file is whole.")


def _row(text: Text, number: int, tokens: list[str], attributes: list[Attribute]) -> list[str]:
    if "{" in tokens[1:]:
        raise text.fault(number, "has an instance weight, and each row counts once. Remove it.")
    if "'" in tokens or '"' in tokens:
        raise text.fault(number, "has a quote that is not closed. Correct the line.")
    if tokens[0] != "{":
        if len(tokens) != len(attributes):
            problem = f"has {len(tokens)} values for {len(attributes)} attributes. Correct it."
            raise text.fault(number, problem)
        return list(map(_value, tokens))
    row = [attribute.default for attribute in attributes]
    for index, *value in batched(tokens[1:-1], 2, strict=False):
        if not (value and re.fullmatch(r"\d{1,9}", index) and int(index) < len(row)):
            raise text.fault(number, f"has {index[:40]!r} where an index and a value are expected.")
        row[int(index)] = _value(value[0])
    return row


def _value(token: str) -> str:
    """Only without quotes does ? mean that the value is missing."""
    if token[0] not in "'\"":
        return "" if token == "?" else token
    escapes = {"n": "\n", "r": "\r", "t": "\t"}
    return re.sub(r"\\(.)", lambda found: escapes.get(found[1], found[1]), token[1:-1])
