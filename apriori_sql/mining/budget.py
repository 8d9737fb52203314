"""Refuses a run that is too large, before it is built where that can be known."""

from math import comb

from ..errors import BudgetError
from ..options import Options
from .baskets import segment_name
from .lattice import Lattice

# Pruning may remove most of a join, so a join may be this much larger than the budget.
JOIN_ALLOWANCE = 3
# Itemset ids are 32-bit.
MAX_JOINED = 2**31 - 2**24
# One basket with more frequent items than this has 50 million pairs.
LONG_BASKET = 10_000


def check_found(lattice: Lattice, options: Options) -> None:
    if lattice.size > options.max_itemsets:
        k = len(lattice.levels)
        raise _refusal(
            lattice, options, f"Level {k} brings the itemsets to {lattice.size:,}", k - 1
        )


def check_join(lattice: Lattice, options: Options, joined: int) -> None:
    limit = JOIN_ALLOWANCE * max(options.max_itemsets, Options.max_itemsets)
    numbered = sum(level.joined for level in lattice.report[2:]) + lattice.size
    if joined > limit or numbered + joined > MAX_JOINED:
        k = len(lattice.levels)
        raise _refusal(lattice, options, f"Level {k + 1} would have {joined:,} candidates", k)


def check_certain(lattice: Lattice, options: Options, items: int) -> None:
    k = max(len(lattice.levels), 1)
    room = (lattice.scope.depth or k + items) - (k - 1)
    sets = lattice.size
    for extra in range(2, min(items, room) + 1):
        sets += comb(items, extra)
        if sets > options.max_itemsets:
            cause = (
                f"{items:,} items occur together often enough that every combination is frequent"
            )
            raise _refusal(lattice, options, cause, k)


def long_basket(lattice: Lattice, items: int) -> BudgetError:
    lines, engine = lattice.source.lines, lattice.engine
    (tid,) = engine.fetch(engine.dialect.step("prepare/longest", tid=lines.tid, lines=lines.rows))
    return BudgetError(
        f"The basket with {' / '.join(lines.tid_names)} = {segment_name(tid)} holds {items:,} "
        f"frequent items, which make {comb(items, 2):,} pairs. Leave it out with --where, "
        "raise the support, or use --max-length 1."
    )


def _refusal(lattice: Lattice, options: Options, cause: str, fits: int) -> BudgetError:
    engine, dialect, by = lattice.engine, lattice.engine.dialect, lattice.source.lines.by
    # Closed and maximal sets look one level further than they report.
    fits -= options.kind in ("closed", "maximal")
    if fits < 1 and lattice.levels:
        nth = dialect.step("level/nth", sets=lattice.levels[0], skip=options.max_itemsets)
        count = max((count for (count,) in engine.fetch(nth)), default=0) + 1
        way = f"--min-count {count} --max-length 1 would fit" if count > 1 else ""
    else:
        way = f"--max-length {fits} would fit" if fits else ""
    if by and lattice.levels:
        worst = dialect.step(
            "level/largest_segment", by=by, level=lattice.levels[-1], segments=lattice.segments
        )
        for *name, min_count in engine.fetch(worst):
            cause += (
                f" (most are in the segment {segment_name(tuple(name))}, where the support "
                f"comes to {min_count:,} baskets; --min-count sets a floor for small segments)"
            )
    return BudgetError(
        f"Too many itemsets. {cause}; --max-itemsets is {options.max_itemsets:,}. "
        f"{way + '. Or raise' if way else 'Raise'} the support: with none given, one is chosen."
    )
