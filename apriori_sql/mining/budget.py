"""Refuses a run that is too large, before it is built where that can be known."""

from math import comb

from ..errors import BudgetError
from ..options import MAX_ITEMSETS, Options
from .baskets import segment_name
from .lattice import Lattice

# Itemset ids are 32-bit.
MAX_JOINED = 2**31 - 2**24
# One basket with more frequent items than this has 50 million pairs.
LONG_BASKET = 10_000


class TooManyItemsets(BudgetError):
    """`ways` are options that are known to fit the budget."""

    def __init__(self, cause: str, ways: list[str]) -> None:
        self.cause, self.ways = cause, ways
        way_out = f"{' or '.join(ways)} would fit" if ways else "Raise the support"
        super().__init__(f"Too many itemsets. {cause}. {way_out}.")


def check_found(lattice: Lattice, options: Options) -> None:
    if lattice.size > options.itemset_budget:
        k = len(lattice.levels)
        raise _refusal(lattice, options, f"Level {k} brings them to {lattice.size:,}", k - 1)


def check_join(lattice: Lattice, options: Options, joined: int) -> None:
    # Most candidates may fail, so a small budget for itemsets is no limit on them.
    limit = max(options.itemset_budget, MAX_ITEMSETS)
    numbered = sum(level.joined for level in lattice.report[2:]) + lattice.size
    if joined > limit or numbered + joined > MAX_JOINED:
        k = len(lattice.levels)
        raise _refusal(lattice, options, f"Level {k + 1} would have {joined:,} candidates", k)


def check_certain(lattice: Lattice, options: Options, items: int, joined: int) -> None:
    """Every combination of `items` items is frequent, and the next join makes `joined` sets."""
    k = max(len(lattice.levels), 1)
    room = (lattice.scope.depth or k + items) - (k - 1)
    sets = lattice.size
    for extra in range(2, min(items, room) + 1):
        sets += comb(items, extra)
        if sets > options.itemset_budget:
            cause = f"Every combination of {items:,} items that occur together is frequent"
            next_fits = 0 < joined <= options.itemset_budget - lattice.size
            raise _refusal(lattice, options, cause, k + next_fits)


def long_basket(lattice: Lattice, items: int) -> BudgetError:
    lines, engine = lattice.source.lines, lattice.engine
    (tid,) = engine.fetch(engine.dialect.step("prepare/longest", tid=lines.tid, lines=lines.rows))
    return BudgetError(
        f"The basket with {' / '.join(lines.tid_names)} = {segment_name(tid)} holds {items:,} "
        f"frequent items, which make {comb(items, 2):,} pairs. Leave it out with --where, "
        "raise the support, or use --max-length 1."
    )


def _refusal(lattice: Lattice, options: Options, cause: str, fits: int) -> TooManyItemsets:
    engine, by = lattice.engine, lattice.source.lines.by
    cause += f", and --max-itemsets is {options.itemset_budget:,}"
    if by and lattice.levels:
        worst = engine.dialect.step(
            "level/largest_segment", by=by, level=lattice.levels[-1], segments=lattice.segments
        )
        for *name, min_count in engine.fetch(worst):
            cause += (
                f". Most are in the segment {segment_name(tuple(name))}, where the support comes "
                f"to {min_count:,} baskets; --min-count sets a floor for small segments"
            )
    # Closed and maximal sets look one level further than they report.
    fits -= options.kind in ("closed", "maximal")
    return TooManyItemsets(cause, [f"--max-length {fits}"] * (fits > 0))
