"""From transactions to a lattice, at a support that is given or is searched for."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from ..errors import BudgetError
from ..options import MAX_ITEMSETS, Mining
from ..sources.transactions import Transactions
from ..statements import Relation
from .budget import Budget, TooMany
from .counters.base import Counter
from .counters.choice import choose_counter
from .encoding import CodedBaskets, Support, count_baskets, encode, item_counts, thresholds
from .lattice import Lattice, Scope
from .levels import apriori
from .support import Search

# With no support given, one is chosen that gives at most this many itemsets.
USEFUL_ITEMSETS = 5_000
# With --by, it also asks for this many baskets, or small segments would fill the result.
SEGMENT_FLOOR = 10
# The support that a refusal names gives at most this many, so that it is quick to find.
FITTING_ITEMSETS = 20_000


@dataclass(frozen=True)
class Miner:
    lines: Transactions
    options: Mining
    # How many levels a script has, if the scope sets no depth.
    unrolled: int | None = None

    @property
    def most_itemsets(self) -> int:
        return self.options.max_itemsets or MAX_ITEMSETS

    def mine(self, scope: Scope, support: Support | Search, most_itemsets: int = 0) -> Lattice:
        search = support if isinstance(support, Search) else None
        return self.finish(*self.start(scope, support), None, search, most_itemsets)

    def start(self, scope: Scope, support: Support | Search) -> tuple[Lattice, CodedBaskets]:
        """Read the lines. The lattice has no level yet."""
        engine = self.lines.engine
        engine.journal.begin("Encode the baskets")
        with engine.snapshot():
            census = count_baskets(self.lines)
            counts: Relation = item_counts(census, scope.required)
            if isinstance(support, Search):
                counts = engine.store("item_counts", engine.dialect.select(counts))
                # Repeats inflate these counts, which at worst starts the search too high.
                support = support.start(engine, counts, census.baskets)
            coded = encode(census, counts, thresholds(census, support))
        engine.drop(counts)
        return Lattice(census, scope, support, coded.segments, coded.items), coded

    def finish(
        self,
        lattice: Lattice,
        coded: CodedBaskets,
        counter: Counter | None = None,
        search: Search | None = None,
        most_itemsets: int = 0,
    ) -> Lattice:
        """Fill in the levels, by the cheapest counter unless one is given."""
        scope = lattice.scope
        lattice.marks_generators = scope.generators_only or self.options.counting != "join"
        rising = search is not None and not search.keeps_ties
        budget = Budget(lattice, coded, most_itemsets or self.most_itemsets, rising)
        counter = counter or choose_counter(lattice, coded, self.options.counting, budget)
        apriori(lattice, counter, budget, search, scope.depth or self.unrolled, self.options.trace)
        return lattice

    def within_budget(self, scope: Scope, support: Support) -> Lattice:
        """Mine at the given support. If that is too low, the refusal names one that is not."""
        before = set(self.lines.engine.work)
        try:
            return self.mine(scope, support)
        except TooMany as refusal:
            self.lines.engine.drop_all_but(before)
            ways = refusal.ways
            if not self.lines.by:
                with suppress(BudgetError):
                    found = self.search_for(scope, FITTING_ITEMSETS)
                    if isinstance(found, Lattice) and _few_rules(found):
                        ways = [str(found.support), *ways]
            raise TooMany(refusal.what, refusal.cause, ways) from None

    def at_useful_support(self, scope: Scope, announce: bool = True) -> Lattice:
        """Mine at a support chosen from the data."""
        by, whole = self.lines.by, replace(self, lines=replace(self.lines, by_names=()))
        found = whole.search_for(scope, USEFUL_ITEMSETS)
        if isinstance(found, Support):
            if announce:
                self.lines.engine.journal.notice(
                    f"No support was given. Chose {found}, the highest."
                )
            return self.within_budget(scope, found)
        support, baskets = found.support, found.census.baskets
        count = support.of(baskets)
        if by:
            support = Support(support.share or Fraction(count, max(baskets, 1)), SEGMENT_FLOOR)
        if baskets and announce:
            self.lines.engine.journal.notice(
                f"No support was given. Chose {support}"
                + ("." if by else f" ({count:,} of {baskets:,} baskets).")
            )
        return self.mine(scope, support) if by else found

    def search_for(self, scope: Scope, itemsets: int) -> Lattice | Support:
        """Mine at a round support that gives at most this many itemsets.

        If more than that tie for most frequent, there is only their support to give.
        """
        search = Search(min(itemsets, self.most_itemsets), rounded=True)
        # While the support rises, a level may overshoot the budget that the result will meet.
        lattice = self.mine(scope, search, max(self.most_itemsets, MAX_ITEMSETS))
        if search.crowded and not lattice.engine.size(lattice.itemsets):
            return Support(count=min(search.tie, lattice.census.baskets))
        return lattice


def _few_rules(lattice: Lattice) -> bool:
    if (limit := lattice.scope.rules) is None:
        return True
    return sum(level.frequent * limit.splits(level.size) for level in lattice.report) <= limit.most
