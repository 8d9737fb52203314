"""Saved rules under --next, where a consequent is about the next basket."""

from dataclasses import replace

from ..engines.base import Engine
from ..errors import InputError
from ..mining.encoding import Census
from ..sources.transactions import Transactions
from ..statements import Table


def decoded(census: Census) -> Census:
    """The lines with the user's own items, whichever basket of a pair they are in."""
    lines = census.lines
    if not lines.codes:
        return census
    rows = census.engine.dialect.step(
        "forming/decoded",
        kept=[f"coded.{name}" for name in dict.fromkeys([*census.key, *lines.others])],
        coded=lines.rows,
        codes=lines.codes,
    )
    return replace(census, lines=replace(lines, rows=rows, codes=None))


def ahead(lines: Transactions, members: Table, items: Table) -> tuple[Table, Table]:
    """The rules' members and items, with other ids for the items of consequents.

    If the lines are no pairs, no basket holds those, so that any may be recommended.
    """
    engine, step = lines.engine, lines.engine.dialect.step
    paired = lines.codes is not None
    both = step(
        "forming/both_sides", items=items, codes=lines.codes, paired=paired, single=not paired
    )
    moved = step("forming/ahead", members=members)
    return engine.store("members", moved), engine.store("dictionary", both)


def refuse_repurchases(engine: Engine, members: Table) -> None:
    """Within one basket, such a rule would hold by definition."""
    if engine.fetch(engine.dialect.step("forming/repurchase", members=members)):
        raise InputError(
            "A rule has one item on both sides, so it is about the next basket. "
            "Give --next, --customer and --time, as when the rules were mined."
        )
