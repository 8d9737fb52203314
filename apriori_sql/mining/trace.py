"""The itemsets of a small level by name, for --trace."""

from typing import Any

from ..journal import Level
from ..statements import Relation, Table
from .lattice import Lattice

FEW = 40


def level_names(
    lattice: Lattice, level: Level, below: Relation | None, joined: Table, candidates: Table | None
) -> dict[str, list[tuple[list[Any], int | None]]]:
    # The sets of different segments would look alike.
    if not 0 < level.joined <= FEW or lattice.census.lines.by:
        return {}
    engine, step = lattice.engine, lattice.step
    sets: Relation = joined
    if level.size == 1:
        sets = engine.dialect.select(joined, "segment AS parent, id AS last")
    elif level.size == 2:
        sets = step("level/join", level=below, numbered=joined)
    rows = engine.fetch(
        step(
            "level/trace",
            joined=sets,
            candidates=candidates or sets,
            level=lattice.levels[-1],
            members=lattice.members,
            items=lattice.items,
        )
    )
    fates = {
        "joined": rows,
        "pruned": [row for row in rows if not row[1]],
        "counted": [row for row in rows if row[1]],
        "frequent": [row for row in rows if row[2] is not None],
    }
    return {fate: [(items, count) for items, _, count in sets] for fate, sets in fates.items()}
