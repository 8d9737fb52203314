"""Finds a support when none was given, by raising it as frequent itemsets turn up."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from ..engines.base import Engine
from ..statements.relations import Relation, union
from .baskets import Support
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

    def start(self, engine: Engine, item_counts: Relation, baskets: int) -> Support:
        self._baskets, self.crowded = baskets, False
        self.min_count = max(ceil(self.floor * baskets), 1)
        if self.rounded:
            # Below a handful of baskets, a pattern is chance.
            self.min_count = max(self.min_count, min(baskets, max(2, min(baskets // 20, 10))))
        keep = min(USEFUL_ITEMS, self.keep) if self.rounded else self.keep
        return self._above(engine, item_counts, keep) or self._support()

    def raised(self, lattice: Lattice) -> Support | None:
        return self._above(lattice.engine, union(lattice.levels, "count"), self.keep)

    def _above(self, engine: Engine, sets: Relation, keep: int) -> Support | None:
        nth = engine.fetch(
            engine.dialect.step("level/nth", sets=sets, skip=keep - (not self.rounded))
        )
        if not nth or nth[0][0] + self.rounded <= self.min_count:
            return None
        self.min_count, self.crowded = nth[0][0] + self.rounded, True
        return self._support()

    def _support(self) -> Support:
        if self.rounded and self._baskets >= 100:
            for share in ROUND_SHARES:
                if ceil(share * self._baskets) >= self.min_count:
                    self.min_count = ceil(share * self._baskets)
                    return Support(share=share)
        return Support(count=self.min_count)
