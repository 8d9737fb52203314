"""--filter, --sort, --top and --top-per-antecedent."""

from contextlib import nullcontext
from dataclasses import dataclass, field

from ..engines.base import Engine
from ..errors import blamed
from ..options import Ranking
from ..statements import Dialect, Relation, Select, Table
from .columns import ITEMS, Columns

ASCENDING = ("p_value", "imbalance", "items", "antecedent", "consequent")


@dataclass(frozen=True)
class Selection:
    """Rows that wait in the database."""

    kind: str
    rows: Select
    columns: list[str]
    # The ORDER BY keys of printed and exported rows.
    order: list[str]
    # A relation with as many rows, which is cheaper to count.
    counted: Relation
    # The columns of counts, measures and amounts. The others are names, even if they are numbers.
    figures: list[str] = field(default_factory=list)

    def ordered(self, dialect: Dialect, limit: int | None = None) -> Select:
        return Select(
            dialect.select(self.rows, order=self.order, limit=limit).text, "The result, best first."
        )


def rank(
    engine: Engine,
    rows: Select,
    counted: Relation,
    columns: Columns,
    options: Ranking,
    per_antecedent: int | None = None,
    best_first: str | None = None,
) -> Selection:
    """`best_first` is an ORDER BY key that replaces the column to sort by."""
    dialect, quote = engine.dialect, engine.dialect.quote
    by = [quote(name) for name in columns.by]
    shown = by + columns.shown[len(by) :]
    ascending = options.sort.ascending if options.sort else None
    if ascending is None:
        ascending = columns.sort in (*ASCENDING, *columns.by)
    best = [f"{quote(columns.sort)}{'' if ascending else ' DESC'} NULLS LAST", *ITEMS[columns.kind]]
    best[0] = best_first or best[0]
    narrowed = rows
    if options.filter:
        narrowed = dialect.select(rows, shown, dialect.condition(options.filter, "--filter"))
    for group, top in (([*by, "antecedent"], per_antecedent), (by, options.top)):
        if top and group:
            narrowed = dialect.step(
                "select/best", rows=narrowed, columns=shown, group=group, order=best, top=top
            )
        elif top:
            narrowed = dialect.select(narrowed, shown, order=best, limit=top)
    if narrowed is not rows:
        asked = Select(narrowed.text, "The rows that were asked for.")
        counted = store_ranked(engine, asked, options.filter)
        rows = dialect.select(counted)
    order = [f"{name} NULLS LAST" for name in by] + best
    return Selection(columns.kind, rows, columns.shown, order, counted, columns.figures)


def store_ranked(engine: Engine, rows: Select, filters: tuple[str, ...]) -> Table:
    with blamed("--filter") if filters else nullcontext():
        if filters:
            # So that the engine knows which tables they read.
            engine.columns(rows)
        return engine.store("ranked", rows)
