"""Finds a support when none was given, by raising it as frequent itemsets turn up."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import ceil, comb

from ..engines.base import Engine
from ..statements import Relation, union
from .encoding import Support, thresholds
from .lattice import Lattice

# A chosen support leaves at most this many items, which keeps the pairs quick to count.
USEFUL_ITEMS = 1_000
LOWEST_SHARE = Fraction(1, 1000)
ROUND_SHARES = [Fraction(n, 1000) for n in (1, 2, 3, 5, 10, 20, 30, 50, *range(100, 1001, 10))]


@dataclass
class Search:
    """Keeps the `keep` most frequent itemsets: with their ties or, if `rounded`, without."""

    keep: int
    rounded: bool
    # The lowest count worth trying, as a share of the baskets.
    floor: Fraction = LOWEST_SHARE
    min_count: int = 1
    # Whether `keep`, rather than `floor`, decided the support.
    crowded: bool = False
    # The count at which there were last too many.
    tie: int = 0

    @property
    def keeps_ties(self) -> bool:
        return not self.rounded

    def start(self, engine: Engine, item_counts: Relation, baskets: int) -> Support:
        self._baskets, self.crowded = baskets, False
        self.min_count = max(ceil(self.floor * baskets), 1)
        if self.rounded:
            # Below a handful of baskets, a pattern is chance.
            self.min_count = max(self.min_count, min(baskets, max(2, min(baskets // 20, 10))))
            raised = self._above(engine, item_counts, min(USEFUL_ITEMS, self.keep))
        else:
            raised = self._raise_to(self._guess(engine, item_counts))
        return raised or self._support()

    def _guess(self, engine: Engine, item_counts: Relation) -> int:
        """A count that `keep` itemsets would reach if the top items were independent."""
        sizes = {self.keep: 1}
        for size in range(6, 1, -1):
            sizes[next(n for n in count(size) if comb(n, size) >= self.keep)] = size
        places = engine.dialect.step(
            "prepare/ranked_counts", counts=item_counts, places=list(map(str, sizes))
        )
        shares = (
            Fraction(min(n, self._baskets), self._baskets) ** sizes[place]
            for place, n in engine.fetch(places)
        )
        return int(max(shares, default=0) * self._baskets)

    def raise_support(self, lattice: Lattice) -> None:
        """Raise the lattice's support, if its levels so far are too many."""
        if support := self._raised(lattice):
            lattice.support, lattice.segments = support, thresholds(lattice.census, support)
            lattice.raised = True

    def _raised(self, lattice: Lattice) -> Support | None:
        return self._above(lattice.engine, union(lattice.levels, "count"), self.keep)

    def _above(self, engine: Engine, sets: Relation, keep: int) -> Support | None:
        nth = engine.dialect.step("level/nth", sets=sets, skip=keep if self.rounded else keep - 1)
        tie = max((n for (n,) in engine.fetch(nth)), default=0)
        self.tie = max(self.tie, tie)
        return self._raise_to(tie + self.rounded)

    def _raise_to(self, min_count: int) -> Support | None:
        if min_count <= self.min_count:
            return None
        self.min_count, self.crowded = min_count, True
        return self._support()

    def _support(self) -> Support:
        if self.rounded and self._baskets >= 100:
            for share in ROUND_SHARES:
                if ceil(share * self._baskets) >= self.min_count:
                    self.min_count = ceil(share * self._baskets)
                    return Support(share=share)
        return Support(count=self.min_count)
