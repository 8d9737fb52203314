"""Refuses a run that is too large, before it is built where that can be known."""

from dataclasses import dataclass
from math import comb

from ..errors import BudgetError
from ..options import MAX_ITEMSETS
from .encoding import SHORT_BASKET, segment_name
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


@dataclass(frozen=True)
class Budget:
    lattice: Lattice
    itemsets: int
    # Whether the support may rise before the run is done.
    rising: bool

    def check_found(self) -> None:
        if self.lattice.size > self.itemsets:
            k = len(self.lattice.levels)
            raise self._refusal(f"Level {k} brings them to {self.lattice.size:,}", k - 1)

    def check_join(self, joined: int, lossless: int) -> None:
        """The next level joins so many sets, and so many siblings lose no basket."""
        lattice, k = self.lattice, len(self.lattice.levels)
        numbered = sum(level.joined for level in lattice.report[2:]) + lattice.size
        # Most candidates may fail, so a small budget for itemsets is no limit on them.
        too_many = joined > max(self.itemsets, MAX_ITEMSETS) or numbered + joined > MAX_JOINED
        # Pairs are counted without being stored.
        if k > 1 and too_many:
            raise self._refusal(f"Level {k + 1} would have {joined:,} candidates", k)
        self._check_certain(lossless, joined)

    def check_baskets(self, longest: int, pairs: int, min_count: int | None) -> None:
        """The longest basket has so many items, and all baskets so many pairs."""
        if min_count == 1 and longest > SHORT_BASKET:
            self._check_certain(longest, 0)
        if longest > LONG_BASKET and longest**2 > pairs:
            lines, engine = self.lattice.census.lines, self.lattice.engine
            (tid,) = engine.fetch(
                engine.dialect.step("prepare/longest", tid=lines.tid, lines=lines.rows)
            )
            raise BudgetError(
                f"The basket with {' / '.join(lines.tid_names)} = {segment_name(tid)} holds "
                f"{longest:,} frequent items, which make {comb(longest, 2):,} pairs. "
                "Leave it out with --where, raise the support, or use --max-length 1."
            )

    def _check_certain(self, items: int, joined: int) -> None:
        """Every combination of `items` items is frequent, and the next join makes `joined` sets."""
        lattice = self.lattice
        # A rising support, a taxonomy or a search for generators can each cut them short.
        if self.rising or lattice.census.lines.ancestors or lattice.scope.generators_only:
            return
        k = max(len(lattice.levels), 1)
        room = (lattice.scope.depth or k + items) - (k - 1)
        sets = lattice.size
        for extra in range(2, min(items, room) + 1):
            sets += comb(items, extra)
            if sets > self.itemsets:
                cause = f"Every combination of {items:,} items that occur together is frequent"
                raise self._refusal(cause, k + (0 < joined <= self.itemsets - lattice.size))

    def _refusal(self, cause: str, fits: int) -> TooManyItemsets:
        lattice, engine, by = self.lattice, self.lattice.engine, self.lattice.census.lines.by
        cause += f", and --max-itemsets is {self.itemsets:,}"
        if by and lattice.levels:
            worst = engine.dialect.step(
                "level/largest_segment", by=by, level=lattice.levels[-1], segments=lattice.segments
            )
            for *name, min_count in engine.fetch(worst):
                cause += (
                    f". Most are in the segment {segment_name(tuple(name))}, where the support "
                    f"comes to {min_count:,} baskets; --min-count sets a floor for small segments"
                )
        fits -= lattice.scope.looks_ahead
        return TooManyItemsets(cause, [f"--max-length {fits}"] * (fits > 0))
