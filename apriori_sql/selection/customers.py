"""--min-customers: how many customers stand behind each result."""

from ..mining.lattice import Lattice
from ..statements import Relation, Table
from .containment import containment


def with_customers(lattice: Lattice, results: Relation, itemset: str, fewest: int) -> Table:
    """The results that have enough `customers`. `itemset` is their column of itemset ids."""
    engine, dialect, step = lattice.engine, lattice.engine.dialect, lattice.engine.dialect.step
    census, before = lattice.census, set(engine.work)
    wanted = dialect.select(results, f"{itemset} AS id", f"count >= {fewest}")
    members = engine.store("members", step("value/members", members=lattice.members, wanted=wanted))
    contents = step(
        "forming/contents",
        key=[f"lines.{column}" for column in census.key],
        lines=census.lines.rows,
        items=lattice.items,
        segment=census.segment,
        members=members,
    )
    _, baskets = engine.store_numbered("baskets", contents)
    same = census.same_basket("baskets")
    buyers = engine.store(
        "buyers", step("forming/buyers", lines=census.lines.rows, baskets=baskets, same_basket=same)
    )
    held = containment(engine, members, baskets, len(lattice.levels))
    counted = step(
        "forming/customers",
        results=results,
        itemset=f"results.{itemset}",
        covers=held.covers,
        ends=held.ends,
        buyers=buyers,
        fewest=fewest,
    )
    kept = engine.store("customers", counted)
    engine.drop_all_but(before | {kept.name})
    return kept
