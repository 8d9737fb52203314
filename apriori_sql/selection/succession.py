"""--next: a rule has the first basket's items on its left, and the next basket's on its right."""

from ..mining.lattice import Lattice
from ..statements import Relation, Select


def movable(lattice: Lattice, subsets: Select) -> Select:
    """Those of the subsets whose dropped item may be in a consequent."""
    if not lattice.census.lines.codes:
        return subsets
    return lattice.engine.dialect.step("forming/movable", subsets=subsets, later=_later(lattice))


def forward(lattice: Lattice, rules: Select, antecedent: str = "antecedent_id") -> Select:
    """Those of the rules that have nothing of the next basket left in their antecedent."""
    if not lattice.census.lines.codes:
        return rules
    return lattice.engine.dialect.step(
        "forming/forward",
        rules=rules,
        antecedent=f"rules.{antecedent}",
        members=lattice.members,
        later=_later(lattice),
    )


def _later(lattice: Lattice) -> Relation:
    items = lattice.census.lines.plain(lattice.items)
    return lattice.engine.dialect.select(items, "id", "is_next")
