"""Counting by a cache: the stored count, plus the baskets that came, less those that went."""

from ..mining.budget import LONG_BASKET
from ..mining.counters.base import Counter
from ..mining.encoding import Census, CodedBaskets, number_items
from ..mining.lattice import Lattice
from ..statements import Relation, Select, Table, union
from .history import Unfit


def encode_change(
    census: Census, segments: Table, margins: Table, cache: Table, sides: Relation
) -> CodedBaskets:
    """The items that may be frequent in all baskets, and just the touched baskets in their ids."""
    engine, dialect, lines = census.engine, census.engine.dialect, census.lines
    if lines.by:
        same = lines.same(lines.by, "segments")
        sides = dialect.step("source/segmented", lines=sides, segments=segments, same_segment=same)
    counts = dialect.step(
        "cache/item_counts", cache=cache, margins=margins, sides=sides, segment=census.segment or 1
    )
    items = number_items(census, counts, segments)
    baskets = dialect.step(
        "cache/baskets",
        sides=sides,
        items=items,
        segment=census.segment,
        basket=[f"lines.{column}" for column in census.key],
    )
    coded = CodedBaskets(engine, segments, items, *engine.store_numbered("baskets", baskets))
    is_long = dialect.expression(t"array_length(items) > {LONG_BASKET}")
    if engine.size(dialect.select(coded.stored, where=is_long)):
        raise Unfit(f"a new basket has over {LONG_BASKET:,} frequent items")
    return coded


class CachedCounter(Counter):
    """Gives at least the frequent sets of each level, with their exact counts."""

    def __init__(
        self, coded: CodedBaskets, lattice: Lattice, cache: Table, margins: Table, allowance: int
    ) -> None:
        """Recounts may join `allowance` rows in all."""
        super().__init__(coded)
        self._lattice, self._cache, self._margins = lattice, cache, margins
        self._allowance = allowance
        # How many sets were counted in all the baskets.
        self.recounted = 0

    def singles(self) -> Select:
        positions = self.step("cache/positions", baskets=self.coded.baskets)
        self._positions = self._keep("positions", positions)
        sets = self.step(
            "cache/singles", items=self.coded.items, margins=self._margins, cache=self._cache
        )
        counts = self._counts(1, sets, self.step("cache/single_gains", positions=self._positions))
        self._singles = self._known
        return counts

    def pairs(self, singles: Relation) -> Select:
        step, items, ancestors = self.step, self.coded.items, self._lattice.census.lines.ancestors
        wanted = step(
            "cache/pairs",
            cache=self._cache,
            singles=self._singles,
            level=singles,
            rising=step(
                "cache/rising",
                positions=self._positions,
                singles=self._singles,
                margins=self._margins,
            ),
            related=ancestors and step("level/related", ancestors=ancestors, items=items),
        )
        pairs = self._keep("wanted_2", wanted)
        words = step(
            "cache/pair_words", positions=self._positions, baskets=self.coded.baskets, pairs=pairs
        )
        self._words: Relation = self._keep("words_2", words)
        counts = self._counts(2, pairs, step("cache/gains", words=self._words))
        return self.engine.dialect.select(counts, "parent, last, count")

    def count(self, k: int, level: Relation, candidates: Table) -> Select:
        step, below, words = self.step, self._known, self._words
        if k == 3:
            pairs = {"level": level, "pairs": self._known}
            below = step("cache/renumbered", columns="stored, is_busy", words=None, **pairs)
            words = step("cache/renumbered", columns="word, bits", words=words, **pairs)
        wanted = step(
            "cache/candidates",
            candidates=candidates,
            below=below,
            singles=self._singles,
            cache=self._cache,
            size=k,
        )
        sets = self._keep(f"wanted_{k}", wanted)
        words = step("cache/words", sets=sets, words=words)
        self._words = self._keep(f"words_{k}", words, instead_of=self._words)
        return self._counts(k, sets, step("cache/gains", words=self._words))

    def _counts(self, k: int, sets: Relation, gains: Select) -> Select:
        counts = self.step("cache/counts", sets=sets, gains=gains, margins=self._margins)
        self._known: Relation = self._keep(f"counts_{k}", counts)
        select, columns = self.engine.dialect.select, "id, parent, last, count"
        if not self.engine.size(select(self._known, "id", "is_bound")):
            return select(self._known, columns)
        return union([select(self._known, columns, "NOT is_bound"), self._recount(k)])

    def _recount(self, k: int) -> Table:
        census, items = self._lattice.census, self.coded.items
        members = self._lattice.members if k > 1 else None
        unproven = self._keep(
            "unproven", self.step("cache/unproven", counts=self._known, members=members)
        )
        costs = self.step("cache/recount_cost", unproven=unproven, items=items)
        ((sets, cost),) = self.engine.fetch(costs)
        self.recounted += sets
        self._allowance -= cost
        if self._allowance < 0:
            raise Unfit(f"{self.recounted:,} itemsets that it did not hold may now be frequent")
        recount = self.step(
            "cache/recount",
            counts=self._known,
            unproven=unproven,
            items=items,
            lines=census.lines.rows,
            segment=census.segment,
            basket=[f"lines.{column}" for column in census.key],
            same_basket=census.same_basket("rarest"),
            size=k,
        )
        return self._keep("recounted", recount)
