"""One mining run, from the lines to the lattice."""

from dataclasses import replace
from fractions import Fraction

from ..errors import BudgetError
from ..options import Options, percent
from ..statements.relations import Relation
from .baskets import Data, Support, count_baskets, encode, item_counts, thresholds
from .choice import choose_counter
from .lattice import Lattice, Scope
from .levels import find_levels
from .support import USEFUL_ITEMSETS, Search
from .watch import Watch

UNROLLED_LEVELS = 16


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
    engine.drop(encoded.stored, counts)
    return lattice


def mine_with_useful_support(data: Data, options: Options, scope: Scope) -> Lattice:
    """Mine at a support chosen from the data, and say which."""
    whole = replace(data, lines=replace(data.lines, by_names=()))
    search = Search(min(USEFUL_ITEMSETS, options.max_itemsets), rounded=True)
    # While the support rises, a level may overshoot the budget that the result will meet.
    lenient = replace(options, max_itemsets=max(options.max_itemsets, Options.max_itemsets))
    lattice = mine_lattice(whole, lenient, scope, search)
    support, baskets = lattice.support, lattice.source.baskets
    if search.crowded and search.min_count > baskets:
        raise BudgetError(
            f"Over {search.keep:,} itemsets are in every basket, so no support gives a short "
            "answer. Give --max-length, or --kind closed, or a support."
        )
    if not baskets:
        return mine_lattice(data, options, scope, support) if data.lines.by else lattice
    if data.lines.by:
        support = Support(support.share or Fraction(search.min_count, baskets))
        lattice = mine_lattice(data, options, scope, support)
    chosen = (
        f"--min-support {percent(support.share)}"
        if support.share
        else f"--min-count {support.count}"
    )
    data.engine.journal.notice(
        f"No support was given. Chose {chosen} ({search.min_count:,} of {baskets:,} baskets)."
    )
    return lattice
