"""The candidates of a small level by name, for --trace and `explain`."""

from ..journal import Candidate, Level
from ..statements import Relation, Table
from .lattice import Lattice

FEW_SETS, FEW_BASKETS = 40, 1000


def level_names(
    lattice: Lattice, level: Level, below: Relation | None, joined: Table, candidates: Table | None
) -> list[Candidate]:
    lines = lattice.census.lines
    # The sets of different segments would look alike.
    if not 0 < level.joined <= FEW_SETS or lines.by:
        return []
    sets: Relation = joined
    if level.size == 1:
        sets = lattice.engine.dialect.select(joined, "segment AS parent, id AS last")
    elif level.size == 2:
        sets = lattice.step("level/join", level=below, numbered=joined)
    recount = lattice.census.baskets <= FEW_BASKETS and not lines.codes
    prunes = candidates is not None
    named = lattice.step(
        "level/trace",
        joined=sets,
        level=lattice.levels[-1],
        members=lattice.members,
        items=traced_items(lattice),
        recount=recount,
        lines=lines.rows if recount else None,
        tid=lines.tid,
        size=level.size,
        prunes=prunes,
        subsets=lattice.subsets[-1] if prunes else None,
    )
    return [Candidate(*row) for row in lattice.engine.fetch(named)]


def traced_items(lattice: Lattice) -> Relation:
    """(id, item). With --next, an item says which basket it is in."""
    lines = lattice.census.lines
    return (
        lattice.step("forming/traced", items=lines.plain(lattice.items))
        if lines.codes
        else lattice.items
    )
