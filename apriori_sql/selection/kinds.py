"""Closed, maximal and generator itemsets."""

from ..mining.lattice import Lattice
from ..statements import Relation, Select, union


def of_kind(lattice: Lattice, kind: str) -> tuple[Relation, Relation]:
    """The itemsets of a kind, and their (id, item) members."""
    step = lattice.engine.dialect.step
    if kind == "all":
        return lattice.itemsets, lattice.members
    if lattice.scope.generators_only and kind != "generators":
        return _closures(lattice, maximal=kind == "maximal")
    itemsets = step(f"kinds/{kind}", itemsets=lattice.itemsets, subsets=lattice.all_subsets)
    return itemsets, lattice.members


def _closures(lattice: Lattice, maximal: bool) -> tuple[Relation, Relation]:
    """Every closed set is the closure of a generator, so the other sets need never be built."""
    engine, dialect, step = lattice.engine, lattice.engine.dialect, lattice.engine.dialect.step
    # At the depth where mining stopped, the extensions are unknown.
    last = min(len(lattice.levels), (lattice.scope.depth or len(lattice.levels) + 1) - 1)
    extensions: list[Relation] = []
    for k in range(last + 1):
        parts: list[Select] = []
        if k < len(lattice.levels):
            above = dialect.select(lattice.itemsets, where=f"size = {k + 1}")
            parts.append(step("kinds/extensions", subsets=lattice.subsets[k], above=above))
        if k:
            parts.append(
                step(
                    "kinds/inferred",
                    level=dialect.select(lattice.itemsets, where=f"size = {k} AND generator"),
                    subsets=lattice.subsets[k - 1],
                    below=extensions[-1],
                    size=k,
                )
            )
        extensions.append(engine.store(f"extensions_{k}", union(parts)))
    generators = engine.store(
        "generators",
        step("kinds/with_empty", itemsets=lattice.itemsets, segments=lattice.segments, size=last),
    )
    members = engine.store(
        "closure_members",
        step(
            "kinds/closure_members",
            subsets=lattice.all_subsets,
            generators=generators,
            extensions=union(extensions),
        ),
    )
    growing = union(extensions) if maximal else None
    closed = engine.store(
        "closures", step("kinds/closures", generators=generators, members=members, growing=growing)
    )
    engine.drop(generators, *extensions)
    return closed, members
