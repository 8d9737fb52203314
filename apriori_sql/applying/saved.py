"""Reads saved rules back, with the types that their file may have lost."""

import re
from dataclasses import dataclass
from typing import Any

from ..engines.base import Engine
from ..errors import InputError, blamed, listing
from ..selection.columns import COUNTS, ITEMS, VALUES
from ..sources.names import find_column
from ..sources.source import Source
from ..statements.dialects import Dialect
from ..statements.measures import measures
from ..statements.relations import Column, Relation, Select

ORIGINALS = {f"original_{name}": name for name in ("support", "confidence", "lift")}
NUMBERS = (*COUNTS["rules"], *measures("rules"), *VALUES["rules"], *ORIGINALS)
SIDES = ITEMS["rules"]


@dataclass(frozen=True)
class Saved:
    """Rules with `antecedent` and `consequent` as arrays, and their measures as numbers."""

    rows: Relation
    # The other columns. Ours are under their usual names.
    columns: list[Column]
    segments: list[Column]
    # The items came as text that spells whole numbers, and JSON says that they are numbers.
    numerals: bool = False
    in_json: bool = False
    # The user spelled the rule out.
    typed: bool = False

    def measure(self, name: str) -> str:
        """A measure that the rules may lack, as SQL."""
        has = any(column.name == name for column in self.columns)
        return f"given.{name}" if has else "CAST(NULL AS DOUBLE)"


def read_rules(source: Source, given: Any, condition: str | None = None) -> Saved:
    engine, dialect = source.engine, source.engine.dialect
    engine.journal.begin("Read the rules")
    rows = source.lookup(given, "--rules")
    columns = engine.columns(rows)
    sides = [column for name in SIDES if (column := find_column(name, columns))]
    if len(sides) != 2:
        if not engine.size(rows):
            # An empty JSON file names no columns.
            none = dialect.select(
                typed_rule(engine, ("",), ("",)).rows, "*, 0 AS confidence", "FALSE"
            )
            return Saved(none, [Column("confidence", "", "number")], [])
        raise InputError(
            "--rules needs the columns antecedent and consequent, as the command `rules` writes "
            f"them. It has: {listing(column.name for column in columns)}."
        )
    cells = [dialect.quote(side.name) for side in sides]
    numerals = in_json = False
    if any(side.kind != "array" for side in sides):
        cells = [as_text(dialect, cell) for cell in cells]
        survey = dialect.step("apply/cells", rules=rows, antecedent=cells[0], consequent=cells[1])
        ((numerals, in_json, in_python),) = engine.fetch(survey)
        if in_python:
            raise InputError(
                "--rules has lists as Python prints them, such as ['a', 'b']. "
                "Write the rules with save() or as Parquet, or pass the data frame."
            )
        cells = [dialect.step("apply/parse", cell=cell).sql for cell in cells]
    selected = [f"{cell} AS {name}" for cell, name in zip(cells, SIDES, strict=True)]
    others, segments = [], []
    lift = find_column("lift", columns)
    for place, column in enumerate(columns):
        if column.name.lower() in NUMBERS:
            selected.append(f"{_number(engine, column, lift)} AS {column.name.lower()}")
            others.append(Column(column.name.lower(), "", "number"))
        elif column not in sides:
            selected.append(dialect.quote(column.name))
            others.append(column)
            segments += [column] * (place < min(map(columns.index, sides)))
    rows = dialect.select(rows, selected)
    if condition:
        rows = dialect.select(rows, where=f"({dialect.fragment(condition, '--filter')})")
        with blamed("--filter"):
            engine.columns(rows)
    return Saved(rows, others, segments, bool(numerals), bool(in_json))


def typed_rule(engine: Engine, antecedent: tuple[str, ...], consequent: tuple[str, ...]) -> Saved:
    """The one rule that the user spelled out."""
    dialect = engine.dialect
    array = dialect.translate("[:items]")
    arrays = [
        f"{array.replace(':items', dialect.literals(items) or '')} AS {side}"
        for side, items in zip(SIDES, (antecedent, consequent), strict=True)
    ]
    numerals = all(re.fullmatch(r"0|-?[1-9]\d{0,17}", item) for item in antecedent + consequent)
    return Saved(Select.verbatim(f"SELECT {', '.join(arrays)}"), [], [], numerals, typed=True)


def as_text(dialect: Dialect, value: str) -> str:
    return dialect.translate("CAST(:value AS TEXT)").replace(":value", value)


def _number(engine: Engine, column: Column, lift: Column | None) -> str:
    name, quote = column.name.lower(), engine.dialect.quote
    sql = "CAST(:cell AS DOUBLE)"
    if name in COUNTS["rules"]:
        sql = f"CAST({sql} AS BIGINT)"
    elif name in VALUES["rules"] and column.kind in ("integer", "number"):
        sql = ":cell"
    elif name in measures("rules") and "Infinity" in measures("rules")[name].formula:
        # Infinity is ∞ in a workbook, and null in JSON.
        if column.kind == "text":
            sql = "CAST(nullif(:cell, '∞') AS DOUBLE)"
        sql = f"coalesce({sql}, CAST('Infinity' AS DOUBLE))"
        if lift:
            # But a recounted rule that has no lift has none of these either.
            sql = f"CASE WHEN :lift IS NOT NULL THEN {sql} END"
    cells = {":cell": column, ":lift": lift or column}
    return re.sub(":cell|:lift", lambda m: quote(cells[m[0]].name), engine.dialect.translate(sql))
