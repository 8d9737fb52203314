"""Which baskets hold which sets: a prefix tree over the sets, walked a level a statement."""

from dataclasses import dataclass

from ..engines.base import Engine
from ..statements import Relation, Table, union


@dataclass(frozen=True)
class Containment:
    """A basket holds a set if it reaches the node where the set ends."""

    ends: Table  # (id, node) for each set
    covers: Relation  # (id, basket) for each node


def containment(
    engine: Engine, members: Relation, baskets: Relation, deepest: int | None = None
) -> Containment:
    """For the sets that have these (id, item) members, in (basket, items).

    No set has more than `deepest` items. A script must be told.
    """
    dialect, step = engine.dialect, engine.dialect.step
    engine.journal.begin("Find the sets in the baskets")
    steps = engine.store("steps", step("containment/steps", members=members))
    deepest = deepest or engine.fetch(dialect.select(steps, "max(size)"))[0][0] or 1
    paths: list[Table] = []
    ends: list[Relation] = []
    covers: list[Table] = []
    for depth in range(1, deepest + 1):
        engine.journal.begin("Find the sets in the baskets", f"item {depth} of {deepest}")
        parent = ["above.node"] if paths else []
        path = step(
            "containment/paths",
            steps=steps,
            above=paths[-1] if paths else None,
            parent=parent or "0",
            branch=[*parent, "steps.item"],
            depth=depth,
        )
        paths.append(engine.store(f"paths_{depth}", path))
        ends.append(dialect.select(paths[-1], "id, node", f"size = {depth}"))
        distinct = dialect.select(paths[-1], "DISTINCT node AS id, parent, last")
        nodes = engine.store(f"nodes_{depth}", distinct)
        if covers:
            cover = step("containment/descend", nodes=nodes, covers=covers[-1], baskets=baskets)
        else:
            transactions = step("prepare/transactions", baskets=baskets)
            cover = step("containment/roots", nodes=nodes, transactions=transactions)
        covers.append(engine.store(f"covers_{depth}", cover))
    return Containment(engine.store("ends", union(ends)), union(covers))
