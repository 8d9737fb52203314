"""Runs the mining with every work table kept, and then looks at each."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ..engines.base import Row
from ..errors import InputError
from ..journal import Level, Statement
from ..mining.lattice import Lattice
from ..mining.trace import traced_items
from ..options.commands import ExplainCommand
from ..options.mining import Question
from ..output.text import item_list
from ..run import Run
from ..selection.itemsets import dictionary
from ..statements import Relation, Select, Table

FIRST_ROWS = 5
# Later levels have the same SQL.
REPEATED = re.compile(r"Level (?![123]$)")
# The columns of work tables that hold the id of a set, or of an item.
_SETS = ("id", "parent", "sibling", "subset", "itemset", "antecedent_id", "consequent_id")
_ITEMS = ("last", "dropped")


@dataclass(frozen=True)
class Step:
    # Of its work table.
    name: str
    statement: Statement
    columns: list[str]
    first_rows: list[list[Any]]
    plan: str


@dataclass(frozen=True)
class Walk:
    question: str
    settings: dict[str, str]
    levels: list[Level]
    steps: list[Step]
    # Gives items as people know them.
    spell: Callable[[list[Any]], str]


def walk(run: Run, options: ExplainCommand) -> Walk:
    engine, journal = run.engine, run.journal
    if engine.inline:
        raise InputError("explain looks into work tables, and none can be made here. Add --pull.")
    engine.keeps_work = options.trace = True
    answer = run.mined(options.result, Question.of(options))
    assert answer.lattice
    result = answer.selection.ordered(engine.dialect)
    ran = [statement for statement in journal.statements if statement.role == "step"]
    names = _Names(answer.lattice, dictionary(answer.lattice))

    def looked_at(name: str, statement: Statement, rows: Relation, select: Select) -> Step:
        columns = [column.name for column in engine.columns(rows)]
        order = None if rows is result else [c for c in columns if c in ("id", "basket")]
        first = engine.fetch(engine.dialect.select(rows, order=order, limit=FIRST_ROWS))
        coded = statement.stage.startswith(("Encode", "Level")) and {"id", "segment"}.isdisjoint(
            columns
        )
        by_name = names.of(columns, first, coded) if statement.stage != "Result" else first
        plan = engine.dialect.step("script/plan", statement=Select.verbatim(select.sql).text)
        said = [row[-1] for row in engine.fetch(plan)] if options.plans else []
        return Step(name, statement, columns, list(map(list, by_name)), "\n".join(said))

    steps = []
    for table, select in list(engine.work.items()):
        made = next((s for s in ran if table in s.sql and s.sql.endswith(select.sql)), None)
        if made and not REPEATED.match(made.stage):
            label = table.rpartition(engine.prefix)[2]
            steps.append(looked_at(label, made, Table(table), select))
    final = Statement(
        result.sql, result.purpose, "result", "Result", engine.size(answer.selection.counted)
    )
    steps.append(looked_at("result", final, result, result))
    question = f"The {options.result} of {run.reading.table or run.source.title}"
    settings = {name: text for name, text in answer.settings.items() if name != "--trace"}
    return Walk(question, settings, answer.lattice.report, steps, names.spell)


class _Names:
    """Turns the ids in a few rows back into items."""

    def __init__(self, lattice: Lattice, labelled: Relation) -> None:
        self._lattice, fetch, select = lattice, lattice.engine.fetch, lattice.engine.dialect.select
        codes: dict[int, Any] = dict(fetch(select(traced_items(lattice), "id, item")))
        # With --next, labels would not tell the two baskets apart.
        labels = [] if lattice.census.lines.codes else fetch(select(labelled, "id, item"))
        self._by_id = codes | dict(labels)
        self._by_code = {code: self._by_id[id] for id, code in codes.items()}

    def spell(self, codes: list[Any]) -> str:
        return _braced(self._by_code.get(code, code) for code in codes)

    def of(self, columns: list[str], rows: list[Row], coded: bool) -> list[Row]:
        """`coded` says that `item` and `items` hold ids too."""
        ids = {
            cell
            for row in rows
            for name, cell in zip(columns, row, strict=True)
            if name in _SETS and type(cell) is int
        }
        engine, sets = self._lattice.engine, {id: [id] for id in ids & self._by_id.keys()}
        if larger := ids - sets.keys():
            wanted = f"id IN ({', '.join(map(str, sorted(larger)))})"
            for id, item in engine.fetch(
                engine.dialect.select(self._lattice.members, where=wanted)
            ):
                sets.setdefault(id, []).append(item)

        def named(column: str, cell: Any) -> Any:
            if column in _SETS and cell in sets:
                return _braced(sorted((self._by_id[item] for item in sets[cell]), key=str))
            if column in ("parent", "subset") and cell is not None:
                return "{}"
            if column in _ITEMS or (coded and column == "item"):
                return self._by_id.get(cell, cell)
            return [self._by_id[id] for id in cell] if coded and column == "items" else cell

        return [tuple(map(named, columns, row, strict=True)) for row in rows]


def _braced(items: Iterable[Any]) -> str:
    return f"{{{item_list(list(items))}}}"
