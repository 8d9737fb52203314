"""Refuses a run that is too large, before it is built where that can be known."""

from dataclasses import dataclass
from math import comb

from ..errors import BudgetError
from ..options import MAX_ITEMSETS
from .encoding import SHORT_BASKET, CodedBaskets, segment_name
from .lattice import Lattice

# Itemset ids are 32-bit.
MAX_JOINED = 2**31 - 2**24
# A basket with more frequent items than this has 50 million pairs. It is refused if it is also
# this many times as long as the mean: then the few like it would be nearly all of the work.
LONG_BASKET, OUTLYING = 10_000, 10
# A length that a refusal names gives at most this many rows, unless more were already found.
ADVISED_ROWS = 1_000_000


class TooMany(BudgetError):
    """`ways` are options that are known to fit the budget."""

    def __init__(self, what: str, cause: str, ways: list[str]) -> None:
        self.what, self.cause, self.ways = what, cause, ways
        way_out = (
            f"{' or '.join(ways)} would fit" if ways else f"Raise the support, or --max-{what}"
        )
        super().__init__(f"Too many {what}. {cause}. {way_out}.")


@dataclass(frozen=True)
class Budget:
    lattice: Lattice
    coded: CodedBaskets
    itemsets: int
    # Whether the support may rise above the most frequent sets before the run is done.
    rising: bool

    def check_found(self) -> None:
        if self.lattice.size > self.itemsets:
            raise self._refusal(
                f"Level {len(self.lattice.levels)} brings them to {self.lattice.size:,}"
            )

    def check_join(self, joined: int, lossless: int) -> None:
        """The next level joins so many sets, and so many siblings lose no basket."""
        lattice, k = self.lattice, len(self.lattice.levels)
        numbered = sum(level.joined for level in lattice.report[2:]) + lattice.size
        # Most candidates may fail, so a small budget for itemsets is no limit on them.
        too_many = joined > max(self.itemsets, MAX_ITEMSETS) or numbered + joined > MAX_JOINED
        # Pairs are counted without being stored.
        if k > 1 and too_many:
            raise self._refusal(f"Level {k + 1} would have {joined:,} candidates")
        self._check_certain(lossless)

    def check_baskets(self, longest: int, pairs: int, min_count: int | None) -> None:
        """The longest basket has so many items, and all baskets so many pairs."""
        engine, lines = self.lattice.engine, self.lattice.census.lines
        dialect, baskets = engine.dialect, self.coded.baskets
        if longest > LONG_BASKET:
            mean = dialect.select(baskets, dialect.expression("avg(array_length(items))"))
            if longest**2 > pairs or longest > OUTLYING * engine.fetch(mean)[0][0]:
                (tid,) = engine.fetch(
                    dialect.step("prepare/longest", tid=lines.tid, lines=lines.rows)
                )
                raise BudgetError(
                    f"The basket with {' / '.join(lines.tid_names)} = {segment_name(tid)} holds "
                    f"{longest:,} frequent items, which make {comb(longest, 2):,} pairs. Leave out "
                    "such baskets with --max-basket-size 1000, or give --max-length 1."
                )
        if min_count and longest > SHORT_BASKET * min_count:
            common = dialect.step("level/common_items", baskets=baskets, few=min_count)
            self._check_certain(engine.fetch(common)[0][0])

    def _check_certain(self, items: int) -> None:
        """Every combination of this many items is frequent, and all are equally so."""
        lattice, scope = self.lattice, self.lattice.scope
        # A rising support, a taxonomy or a search for generators can each cut them short.
        if self.rising or lattice.census.lines.ancestors or scope.generators_only:
            return
        cause = f"Every combination of {items:,} items that occur together is frequent"
        k = max(len(lattice.levels), 1)
        sets, rules = lattice.size, 0
        for size in range(2, min(items, (scope.depth or k + items) - k + 1) + 1):
            sets += comb(items, size)
            if sets > self.itemsets:
                raise self._refusal(cause)
            # Before the first level nothing is known of confidence.
            if lattice.levels and scope.rules:
                rules += comb(items, size) * scope.rules.splits(size)
        if scope.rules and rules > scope.rules.most:
            cause += f", and --max-rules is {scope.rules.most:,}"
            raise TooMany("rules", cause, fitting_length(lattice, self.itemsets))

    def _refusal(self, cause: str) -> TooMany:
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
        return TooMany("itemsets", cause, fitting_length(lattice, self.itemsets))


def fitting_length(lattice: Lattice, most_itemsets: int) -> list[str]:
    """A --max-length that fits the budgets, even if every set not yet counted is frequent."""
    found, limit = [level.frequent for level in lattice.report], lattice.scope.rules
    items = found[0] if found else lattice.engine.size(lattice.items)
    length = sets = rules = 0
    for size in range(1, items + 1):
        known = size <= len(found)
        more = found[size - 1] if known else comb(items, size)
        sets, rules = sets + more, rules + (more * limit.splits(size) if limit else 0)
        if sets > most_itemsets or (limit and rules > limit.most):
            break
        if not known and max(sets, rules) > ADVISED_ROWS:
            break
        length = size
    length -= lattice.scope.looks_ahead
    # A rule has two items.
    return [f"--max-length {length}"] * (length > bool(limit))
