"""One mining run, from the lines to the lattice."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ..engines.base import Engine
from ..errors import BudgetError
from ..options import MAX_ITEMSETS, Options
from ..statements.relations import Relation, Table
from .baskets import Data, Support, count_baskets, encode, item_counts, thresholds
from .budget import TooManyItemsets
from .choice import choose_counter
from .lattice import Lattice, Scope
from .levels import find_levels
from .support import Search
from .watch import Watch

UNROLLED_LEVELS = 16
# With no support given, one is chosen that gives at most this many itemsets.
USEFUL_ITEMSETS = 5_000
# With --by, it also asks for this many baskets, or small segments would fill the result.
SEGMENT_FLOOR = 10
# The support that a refusal names gives at most this many, so that it is quick to find.
FITTING_ITEMSETS = 20_000


def mine_lattice(
    data: Data,
    options: Options,
    scope: Scope,
    support: Support | Search,
    unrolled: int = UNROLLED_LEVELS,
) -> Lattice:
    engine = data.engine
    search = support if isinstance(support, Search) else None
    engine.journal.begin("Encode the baskets")
    with engine.snapshot():
        source = count_baskets(data)
        counts: Relation = item_counts(source, options, scope.required)
        if isinstance(support, Search):
            counts = engine.store("item_counts", engine.dialect.select(counts))
            # Repeats inflate these counts, which at worst starts the search too high.
            support = support.start(engine, counts, source.baskets)
        encoded = encode(source, counts, thresholds(source, support))
    lattice = Lattice(source, scope, support, encoded.segments, encoded.items)
    watch = Watch(lattice, options, search, unrolled)
    counter = choose_counter(lattice, encoded, watch)
    find_levels(lattice, counter, data.ancestors, watch)
    counter.close()
    watch.finish()
    engine.drop(counts)
    return lattice


def mine_within_budget(
    data: Data, options: Options, scope: Scope, support: Support, unrolled: int = UNROLLED_LEVELS
) -> Lattice:
    """Mine at the given support. If that is too low, the refusal names one that is not."""
    before = set(data.engine.work)
    try:
        return mine_lattice(data, options, scope, support, unrolled)
    except TooManyItemsets as refusal:
        discard_since(data.engine, before)
        ways = refusal.ways
        if not data.lines.by:
            with suppress(BudgetError):
                ways = [str(_search(data, options, scope, FITTING_ITEMSETS).support), *ways]
        raise TooManyItemsets(refusal.cause, ways) from None


def mine_with_useful_support(data: Data, options: Options, scope: Scope) -> Lattice:
    """Mine at a support chosen from the data, and say which."""
    whole = replace(data, lines=replace(data.lines, by_names=()))
    lattice = _search(whole, options, scope, USEFUL_ITEMSETS)
    support, baskets = lattice.support, lattice.source.baskets
    count = support.of(baskets)
    if data.lines.by:
        support = Support(support.share or Fraction(count, max(baskets, 1)), SEGMENT_FLOOR)
    if baskets:
        data.engine.journal.notice(
            f"No support was given. Chose {support}"
            + ("." if data.lines.by else f" ({count:,} of {baskets:,} baskets).")
        )
    return mine_lattice(data, options, scope, support) if data.lines.by else lattice


def _search(data: Data, options: Options, scope: Scope, itemsets: int) -> Lattice:
    """Mine at a round support that gives at most this many itemsets."""
    search = Search(min(itemsets, options.itemset_budget), rounded=True)
    # While the support rises, a level may overshoot the budget that the result will meet.
    lenient = replace(options, max_itemsets=max(options.itemset_budget, MAX_ITEMSETS))
    lattice = mine_lattice(data, lenient, scope, search)
    if search.crowded and not data.engine.size(lattice.itemsets):
        raise BudgetError(
            f"Over {search.keep:,} itemsets tie for most frequent, so no support gives a short "
            "answer. Give --max-length, or --kind closed, or a support."
        )
    return lattice


def discard_since(engine: Engine, kept: set[str]) -> None:
    engine.drop(*(Table(name) for name in engine.work if name not in kept))
