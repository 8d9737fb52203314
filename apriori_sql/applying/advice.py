"""The best items that each basket lacks, by the rules that it fires."""

from dataclasses import dataclass
from functools import partial

from ..errors import InputError, unknown
from ..options import MAX_BASKETS
from ..options.values import Sort
from ..selection.containment import containment
from ..selection.ranking import ASCENDING
from ..sources.names import find_column
from ..statements import Dialect, Relation, Select, Table
from .matching import Matched
from .saved import Saved

MEASURES = ["confidence", "lift"]


@dataclass(frozen=True)
class Merit:
    """The column of the rules that says which is best."""

    column: str
    ascending: bool

    @classmethod
    def of(cls, saved: Saved, sort: Sort | None) -> Merit:
        numbers = [column for column in saved.columns if column.kind in ("integer", "number")]
        if column := find_column(sort or "confidence", numbers):
            asked = sort.ascending if sort else None
            return cls(column.name, column.name in ASCENDING if asked is None else asked)
        if not sort:
            raise InputError("The rules have no column confidence. Name another with --sort.")
        raise unknown("number in the rules", sort, (column.name for column in numbers))

    def measures(self, dialect: Dialect, saved: Saved) -> list[str]:
        """What `match` must keep. The column may have any name, so it travels as `merit`."""
        kept = [f"{dialect.expression(saved.measure(name))} AS {name}" for name in MEASURES]
        return [*kept, f"given.{dialect.quote(self.column)} AS merit"]


def advise(matched: Matched, merit: Merit, top: int, exclude: tuple[str, ...]) -> Select:
    """The rows of sql/apply/advice.sql."""
    census, engine = matched.census, matched.census.engine
    dialect, step = engine.dialect, engine.dialect.step
    antecedents = dialect.select(matched.members, where="id = 3 * rule")
    held = containment(engine, antecedents, matched.baskets)

    engine.journal.begin("Choose the best items")
    best = [f"merit{'' if merit.ascending else ' DESC'}", "confidence DESC", "lift DESC"]
    ties = ["items.item", dialect.expression("array_length(names.items)"), "names.items"]
    offered = step(
        "apply/offers",
        order=[f"rules.{column} NULLS LAST" for column in best] + ties,
        rules=matched.rules,
        ends=held.ends,
        names=matched.names(antecedents),
        members=matched.members,
        items=matched.items,
        is_excluded=matched.naming.among(dialect, "items.code", exclude),
        labelled=matched.labelled,
    )
    offers = engine.store("offers", offered)
    return step(
        "apply/advice",
        key=[f"baskets.{column}" for column in census.key],
        labelled=matched.labelled,
        chosen=_choose(matched, held.covers, offers, min(top, MAX_BASKETS // 2)),
        offers=offers,
        baskets=matched.baskets,
    )


def _choose(matched: Matched, covers: Relation, offers: Table, top: int) -> Table:
    """In two rounds, because an antecedent may have thousands of offers and few can matter."""
    engine = matched.census.engine
    step = partial(
        engine.dialect.step, covers=covers, offers=offers, baskets=matched.baskets, top=top
    )
    chosen = engine.store("chosen", step("apply/chosen", made=step("apply/first_offers")))
    undecided = engine.store("open", step("apply/open", chosen=chosen))
    if undecided.rows == 0:
        return chosen
    later = step("apply/later_offers", chosen=chosen, open=undecided)
    return engine.store("chosen", step("apply/chosen", made=later))
