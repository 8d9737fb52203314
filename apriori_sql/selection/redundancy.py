"""Compares each rule with the rules that have the same consequent and a smaller antecedent."""

from ..mining.lattice import Lattice
from ..statements import Table, union


def with_generalizations(lattice: Lattice, rules: Table, drop_redundant: bool) -> Table:
    """The rules with `general_confidence`, the best among those more general."""
    engine, step = lattice.engine, lattice.engine.dialect.step
    # Down from the longest antecedents: a general rule may itself have failed a threshold.
    links: list[Table] = []
    for size in range(len(lattice.levels) - 1, 1, -1):
        reached = step("rules/reached", rules=rules, size=size, above=links[0] if links else None)
        general = step(
            "rules/generalizations",
            rules=reached,
            parts=lattice.subsets[size - 1],
            wholes=union(lattice.subsets[size:]),
        )
        links.insert(0, engine.store(f"generalizations_{size}", general))
    # Then up again, carrying the best confidence along.
    best = [engine.store("best_general_1", step("rules/most_general", rules=rules))]
    for size, link in enumerate(links, 2):
        select = step("rules/best_general", links=link, below=best[-1])
        best.append(engine.store(f"best_general_{size}", select))
    compared = engine.store(
        "compared",
        step(
            "rules/redundancy",
            rules=rules,
            best=union(best),
            drop_redundant=drop_redundant,
        ),
    )
    engine.drop(rules, *links, *best)
    return compared
