"""--value: what each item of an itemset brings in."""

from ..mining.lattice import Lattice
from ..statements import Relation, Select, Table, union


def value_shares(lattice: Lattice, wanted: Relation) -> Table:
    """(id, item, value) for the wanted sets, from the baskets that hold each."""
    engine, dialect, step = lattice.engine, lattice.engine.dialect, lattice.engine.dialect.step
    census = lattice.census
    keys = dialect.select(census.lines.rows, f"DISTINCT {', '.join(census.key)}")
    stored, numbers = engine.store_numbered("numbers", keys)
    amounts = engine.store(
        "amounts",
        step(
            "value/amounts",
            lines=census.lines.rows,
            items=lattice.items,
            segment=census.segment,
            numbers=numbers,
            same_basket=census.same_basket("numbers"),
        ),
    )
    prefixes: list[Table] = []
    for k, level in reversed(list(enumerate(lattice.levels, 1))[1:]):
        above = prefixes[0] if prefixes else None
        prefix = step("value/prefixes", level=level, wanted=wanted, above=above)
        prefixes.insert(0, engine.store(f"prefixes_{k}", prefix))
    covers: list[Relation] = [dialect.select(amounts, "item AS id, basket")]
    for k, sets in enumerate(prefixes, 2):
        cover: Select = step("join/cover", sets=sets, covers=covers[-1], transactions=amounts)
        covers.append(engine.store(f"covers_{k}", cover))
    shares = engine.store(
        "shares",
        step(
            "value/shares",
            covers=union(covers),
            members=lattice.members,
            amounts=amounts,
            wanted=wanted,
        ),
    )
    engine.drop(stored, amounts, *prefixes, *covers)
    return shares
