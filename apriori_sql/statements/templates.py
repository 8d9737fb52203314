"""The files of sql/, and their `:parameters`.

What stands in `[[double brackets]]` is left out if a parameter in it is None, False or empty. A
parameter that is True only keeps its brackets' text.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from .relations import KEPT_BREAK, Relation, Select, Table, reference

# SQL text, a list of columns, a whole number or a relation.
type Binding = str | list[str] | int | Relation | None

PARAMETER = re.compile(r"(?<![:\w]):([a-z_]+)")
_OPTIONAL = re.compile(r"(\n *)?\[\[(.*?)\]\](?!\])", re.DOTALL)

_PACKAGE = Path(__file__).parent.parent
# A wheel has sql/ inside the package; a checkout has it beside.
ROOT = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"


@cache
def read(name: str) -> tuple[str, str] | None:
    """A file's opening comment and its SQL, or None if there is no such file."""
    path = ROOT / f"{name}.sql"
    if not path.is_file():
        return None
    lines = path.read_text(encoding="utf-8").splitlines()
    start = next(i for i, line in enumerate(lines) if not line.startswith("--"))
    return "\n".join(line[3:] for line in lines[:start]), "\n".join(lines[start:])


def with_options_settled(sql: str, unset: frozenset[str], switches: frozenset[str]) -> str:
    def settled(optional: re.Match[str]) -> str:
        line_break, text = optional[1] or "", optional[2]
        if not unset.isdisjoint(PARAMETER.findall(text)):
            return ""
        return line_break + re.sub(
            r":([a-z_]+)\s*", lambda p: "" if p[1] in switches else p[0], text
        )

    sql = _OPTIONAL.sub(settled, sql)
    if needed := unset.intersection(PARAMETER.findall(sql)):
        raise TypeError(f"No value for {', '.join(needed)} in:\n{sql}")
    return sql


def bound(sql: str, bindings: Mapping[str, Binding]) -> str:
    return "\n".join(_bound(line, bindings) if ":" in line else line for line in sql.split("\n"))


def _bound(line: str, bindings: Mapping[str, Binding]) -> str:
    indent = line[: len(line) - len(line.lstrip())]

    def value(match: re.Match[str]) -> str:
        given = bindings[match[1]]
        if isinstance(given, Table | Select):
            return reference(given, indent)
        if isinstance(given, list):
            alone = line.strip(" ,") == match[0]
            columns = (column.replace("\n", KEPT_BREAK) for column in given)
            return (f",\n{indent}" if alone else ", ").join(columns)
        return str(given).replace("\n", KEPT_BREAK)

    text = PARAMETER.sub(value, line)
    if "\n" in text:
        # Around a nested SELECT of several lines, each clause starts a line.
        for clause in re.finditer(r"(?<=\S) (?=FROM :|WHERE |GROUP BY )", line):
            before, after = line[: clause.start()], line[clause.end() :]
            if before.count("(") == before.count(")") and "'" not in before and "--" not in before:
                return bound(f"{before}\n{indent}{after}", bindings)
    return text
