"""--value: what each item of an itemset brings in."""

from ..mining.lattice import Lattice
from ..statements import Relation, Table
from .containment import containment


def value_shares(lattice: Lattice, wanted: Relation) -> Table:
    """(id, item, origin, value) for the wanted sets, from the baskets that hold each."""
    engine, dialect, step = lattice.engine, lattice.engine.dialect, lattice.engine.dialect.step
    census, before = lattice.census, set(engine.work)
    keys = dialect.select(census.lines.rows, f"DISTINCT {', '.join(census.key)}")
    _, numbers = engine.store_numbered("numbers", keys)
    summed = step(
        "value/amounts",
        lines=census.lines.rows,
        items=lattice.items,
        origin="lines.origin" if census.lines.ancestors else "items.id",
        segment=census.segment,
        numbers=numbers,
        same_basket=census.same_basket("numbers"),
    )
    amounts = engine.store("amounts", summed)
    members = engine.store("members", step("value/members", members=lattice.members, wanted=wanted))
    baskets = engine.store("baskets", step("value/baskets", amounts=amounts, members=members))
    held = containment(engine, members, baskets, len(lattice.levels))
    shares = engine.store(
        "shares",
        step("value/shares", covers=held.covers, ends=held.ends, members=members, amounts=amounts),
    )
    engine.drop_all_but(before | {shares.name})
    return shares
