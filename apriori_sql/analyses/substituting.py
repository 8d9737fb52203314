"""`substitutes`: items that keep the same company, and avoid each other."""

from ..mining.lattice import Lattice
from ..options.analyses import SubstitutesCommand
from ..run import Answer, Run
from ..selection.containment import containment
from ..statements import Table, union
from .basis import LONG_TAIL, answer, coded_baskets, given_support
from .sheets import Sheet, mine_pairs, pair_rules

# An item is known by this many companions.
COMPANIONS = 50
# A companion stands for this many items at most, or their pairs would grow as its square.
SHARERS = 100
# Similarity, times the share of the expected meetings that are missing. Where hardly any are
# expected, that share says little, and is drawn towards a half.
BEST_FIRST = "similarity * (1 - (count + 0.5) / (expected + 1)) DESC"
FIGURES = ["count", "expected", "similarity", "p_value"]


def substitution(run: Run, options: SubstitutesCommand) -> Answer:
    engine, dialect, step = run.engine, run.engine.dialect, run.engine.dialect.step
    sheet = Sheet(run, "substitute", FIGURES, options.sort or "similarity")
    lattice = mine_pairs(run, given_support(options) or LONG_TAIL)

    engine.journal.begin("Compare the items' companions")
    company = step(
        "analyses/company",
        rules=pair_rules(lattice),
        items=lattice.items,
        most=COMPANIONS,
        most_back=SHARERS,
    )
    alike = step(
        "analyses/alike",
        company=engine.store("company", company),
        least=dialect.cast(dialect.literal(repr(float(options.min_similarity))), "DOUBLE"),
    )
    apart = _apart(lattice, engine.store("alike", alike))
    tested = engine.store("tested", step("rules/fisher", rules=apart))
    selection = sheet.ranked(
        "substitutes",
        lattice,
        step("analyses/both_ways", tested=tested),
        ["a * c / n AS expected", "similarity", "fisher_p AS p_value"],
        options,
        None if options.sort else BEST_FIRST,
    )
    if_empty = (
        "No two items have the same companions, avoid each other and pass the other options. "
        "Lower --min-similarity or --min-count."
    )
    return answer(run, lattice, selection, if_empty)


def _apart(lattice: Lattice, alike: Table) -> Table:
    """Mining knows no count for a pair that is rare, so these are counted anew."""
    engine, dialect, step = lattice.engine, lattice.engine.dialect, lattice.engine.dialect.step
    items = dialect.select(lattice.items, "id, segment, item AS source_item")
    baskets = coded_baskets(lattice.census, items, lattice.census.segment)
    members = union(dialect.select(alike, f"id, {side} AS item") for side in ("one", "other"))
    held = containment(engine, members, baskets)
    apart = step(
        "analyses/apart",
        alike=alike,
        ends=held.ends,
        counts=step("join/count", covers=held.covers),
        singles=lattice.up_to(1),
    )
    return engine.store("apart", apart)
