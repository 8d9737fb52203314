"""Apriori (Agrawal and Srikant, 1994): join, prune and count, level by level."""

from itertools import count

from ..statements.relations import Relation, Table
from .counting import Counter
from .lattice import Lattice
from .watch import Watch


def find_levels(
    lattice: Lattice, counter: Counter, ancestors: Relation | None, watch: Watch
) -> None:
    engine, step = lattice.engine, lattice.engine.dialect.step

    level = watch.passed(*_singles(lattice, counter), joined=lattice.items)
    if not watch.goes_on():
        return

    pairs, subsets = _pairs(lattice, counter, level, ancestors)
    level, joined = watch.passed(pairs, subsets, joined=pairs), pairs

    for k in count(3):
        if not watch.goes_on():
            break
        joined = engine.store(f"joined_{k}", step("level/join", level=level, numbered=joined))
        subsets = engine.store(
            f"subsets_{k}", step("level/subsets", joined=joined, subsets=subsets, level=level)
        )
        candidates = engine.store(
            f"candidates_{k}", step("level/prune", joined=joined, subsets=subsets)
        )
        counts = counter.count(k, level, candidates)
        frequent = engine.store(
            f"level_{k}",
            step("level/frequent", counts=counts, candidates=candidates, segments=lattice.segments),
            fans_out=True,
        )
        level = watch.passed(frequent, subsets, joined, candidates)


def _singles(lattice: Lattice, counter: Counter) -> tuple[Table, Table]:
    engine, step = lattice.engine, lattice.engine.dialect.step
    level = engine.store(
        "level_1",
        step(
            "level/singles",
            counts=counter.singles(),
            items=lattice.items,
            segments=lattice.segments,
        ),
        key_bits=16,
    )
    return level, engine.store("subsets_1", step("level/single_subsets", level=level))


def _pairs(
    lattice: Lattice, counter: Counter, singles: Relation, ancestors: Relation | None
) -> tuple[Table, Table]:
    engine, step = lattice.engine, lattice.engine.dialect.step
    level = engine.store(
        "level_2",
        step(
            "level/pairs",
            counts=counter.pairs(singles),
            level=singles,
            numbered=lattice.items,
            segments=lattice.segments,
            related=ancestors and step("level/related", ancestors=ancestors, items=lattice.items),
        ),
        fans_out=True,
    )
    return level, engine.store("subsets_2", step("level/pair_subsets", pairs=level, level=singles))
