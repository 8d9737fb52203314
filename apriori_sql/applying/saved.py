"""Reads saved rules back, with the types that their file may have lost."""

from dataclasses import dataclass, replace
from typing import Any

from ..engines.base import Engine
from ..errors import InputError, blamed, listing
from ..output import formulas
from ..replay import pin
from ..selection.columns import CODES, COUNTS, ITEMS, VALUES
from ..sources.names import find_column
from ..sources.source import Source
from ..statements import Column, Relation, Select, Table
from ..statements.measures import measures

ORIGINALS = {
    f"original_{name}": name for name in ("support", "confidence", "lift", *COUNTS["rules"])
}
NUMBERS = (*COUNTS["rules"], *measures("rules"), *VALUES["rules"], *ORIGINALS)
SIDES = ITEMS["rules"]


@dataclass(frozen=True)
class Saved:
    """Rules with `antecedent` and `consequent` as arrays of codes, and measures as numbers."""

    rows: Relation
    # The other columns. Ours are under their usual names.
    columns: list[Column]
    segments: list[Column]
    # The items came as text with no quotes. In JSON, whole numbers are then meant as such.
    bare: bool = False
    in_json: bool = False
    # (item, name), if the rules were mined with --labels.
    names: Relation | None = None
    # The user spelled the rule out.
    typed: bool = False

    def measure(self, name: str) -> str:
        """A measure that the rules may lack, as SQL."""
        has = any(column.name == name for column in self.columns)
        return (
            f"given.{name}"
            if has
            else f"CAST(NULL AS {'BIGINT' if name in COUNTS['rules'] else 'DOUBLE'})"
        )


def read_rules(source: Source, given: Any, filters: tuple[str, ...] = ()) -> Saved:
    engine, dialect = source.engine, source.engine.dialect
    engine.journal.begin("Read the rules")
    rows = given if isinstance(given, Table) else source.lookup(given, "--rules")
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
    codes = [column for name in CODES["rules"] if (column := find_column(name, columns))]
    codes *= len(codes) == 2
    cells, bare, in_json = _arrays(engine, rows, sides)
    selected = [f"{cell} AS {name}" for cell, name in zip(cells, SIDES, strict=True)]
    if codes:
        cells, bare, in_json = _arrays(engine, rows, codes)
        selected += [f"{cell} AS {name}" for cell, name in zip(cells, CODES["rules"], strict=True)]
    others, segments = [], []
    lift = find_column("lift", columns)
    for place, column in enumerate(columns):
        if column.name.lower() in NUMBERS:
            selected.append(f"{_number(engine, column, lift)} AS {column.name.lower()}")
            others.append(Column(column.name.lower(), "", "number"))
        elif column not in (*sides, *codes):
            cell = dialect.quote(column.name)
            if in_json and column.kind == "text":
                cell = formulas.unguarded(dialect, cell, dialect.quote(sides[0].name))
                column = replace(column, name=formulas.unguarded_name(column.name))
            selected.append(f"{cell} AS {dialect.quote(column.name)}")
            others.append(column)
            segments += [column] * (place < min(map(columns.index, sides)))
    rows = dialect.select(rows, selected)
    if condition := dialect.condition(filters, "--filter"):
        rows = dialect.select(rows, where=condition)
        with blamed("--filter"):
            engine.columns(rows)
    numbers = [column.name for column in others if column.name in NUMBERS]
    pin(engine, rows, [*(CODES["rules"] if codes else SIDES), *numbers])
    if not codes:
        return Saved(rows, others, segments, bare, in_json)
    # --filter saw the names. From here on the codes take their place.
    swapped = [f"{side}_codes AS {side}, {side} AS {side}_names" for side in SIDES]
    rows = dialect.select(rows, [*swapped, *(dialect.quote(column.name) for column in others)])
    return Saved(rows, others, segments, bare, in_json, dialect.step("apply/names", rules=rows))


def _arrays(engine: Engine, rows: Relation, sides: list[Column]) -> tuple[list[str], bool, bool]:
    """SQL for two columns of lists as arrays, and whether they were bare, and JSON."""
    dialect = engine.dialect
    cells = [dialect.quote(side.name) for side in sides]
    if all(side.kind == "array" for side in sides):
        return cells, False, False
    cells = [dialect.cast(cell, "TEXT") for cell in cells]
    survey = dialect.step("apply/cells", rules=rows, antecedent=cells[0], consequent=cells[1])
    ((in_json, quoted, in_python),) = engine.fetch(survey)
    if in_python:
        raise InputError(
            "--rules has lists as Python prints them, such as ['a', 'b']. "
            "Write the rules with save() or as Parquet, or pass the data frame."
        )
    parsed = [dialect.step("apply/parse", cell=cell).sql for cell in cells]
    return parsed, not quoted, bool(in_json)


def typed_rule(engine: Engine, antecedent: tuple[str, ...], consequent: tuple[str, ...]) -> Saved:
    """The one rule that the user spelled out."""
    dialect = engine.dialect
    sides = zip(SIDES, (antecedent, consequent), strict=True)
    arrays = [f"{dialect.array(map(dialect.literal, items))} AS {side}" for side, items in sides]
    return Saved(Select.verbatim(f"SELECT {', '.join(arrays)}"), [], [], typed=True)


def _number(engine: Engine, column: Column, lift: Column | None) -> str:
    dialect, name = engine.dialect, column.name.lower()
    cell = dialect.quote(column.name)
    if ORIGINALS.get(name, name) in COUNTS["rules"]:
        return dialect.cast(dialect.cast(cell, "DOUBLE"), "BIGINT")
    if name in VALUES["rules"] and column.kind in ("integer", "number"):
        return cell
    if name not in measures("rules") or "Infinity" not in measures("rules")[name].formula:
        return dialect.cast(cell, "DOUBLE")
    # Infinity is ∞ in a workbook, and null in JSON.
    cell = f"nullif({cell}, '∞')" if column.kind == "text" else cell
    number = dialect.expression(t"coalesce(CAST({cell} AS DOUBLE), CAST('Infinity' AS DOUBLE))")
    # But a recounted rule that has no lift has none of these either.
    return f"CASE WHEN {dialect.quote(lift.name)} IS NOT NULL THEN {number} END" if lift else number
