"""Count distribution (Agrawal and Shafer, 1996), for an engine where joins cross a network.

The candidates go to every task, each task counts in its own baskets, and only the partial
counts are shuffled. So a row holds all that its next step needs.
"""

from ...statements import Relation, Select, Table
from ..encoding import CodedBaskets
from .base import Counter

BLOCK = 64
# Bitmaps gain with each level, so they may cost this many times more at the pairs.
BITMAPS_PAY = 4


def local_counter(coded: CodedBaskets, asked: str, pairs: int, words: int) -> tuple[Counter, str]:
    """`pairs` are in the baskets; `words` is what it takes to AND every pair of items."""
    cheaper = words < BITMAPS_PAY * pairs
    dense = cheaper if asked == "auto" else asked != "sparse"
    why = f"the baskets hold {pairs:,} pairs, and all pairs of items take {words:,} ANDs"
    if dense:
        return FamilyCounter(coded), f"bitmaps of {BLOCK} baskets: {why}"
    return ScanCounter(coded), f"scan of each basket: {why}"


class ScanCounter(Counter):
    """For sparse baskets. A row is a set that a basket holds, with the rest of that basket."""

    def singles(self) -> Select:
        self._covers: Relation = self.step("scan/items", baskets=self.coded.baskets)
        return self.step("join/count", covers=self._covers)

    def pairs(self, singles: Relation) -> Select:
        return self.step("scan/pairs", covers=self._covers)

    def count(self, k: int, level: Relation, candidates: Table) -> Select:
        counted = self.engine.dialect.select(candidates, where="needs_count")
        parents = self._parents(level, counted)
        covers: Relation
        if k == 3:
            # The rows of pairs are too many to store: level 4 finds again the few it needs.
            self._pairs, covers = level, self._cover(parents, self._covers)
        else:
            if k == 4:
                self._covers = self._cover(self._parents(self._pairs, parents), self._covers)
            found = self._cover(parents, self._covers)
            self._covers = covers = self._keep(f"covers_{k - 1}", found, instead_of=self._covers)
        return self.step("scan/count", covers=self._cover(counted, covers), candidates=candidates)

    def _parents(self, level: Relation, sets: Relation) -> Select:
        return self.step("join/parents", level=level, candidates=sets)

    def _cover(self, sets: Relation, covers: Relation) -> Select:
        return self.step("scan/cover", sets=sets, covers=covers)


class FamilyCounter(Counter):
    """For dense baskets. A row is the bitmaps, over one block, of the sets that share a parent."""

    def singles(self) -> Select:
        items = self.step("family/items", transactions=self.coded.transactions)
        self._families = self._keep("bitmaps_1", items)
        return self.step("family/singles", families=self._families)

    def pairs(self, singles: Relation) -> Select:
        return self.step("family/pairs", families=self._families)

    def count(self, k: int, level: Relation, candidates: Table) -> Select:
        sets = self.step("bitmap/needed", level=level, candidates=candidates)
        families = self.step("family/intersect", sets=sets, families=self._families)
        self._families = self._keep(f"bitmaps_{k - 1}", families, instead_of=self._families)
        return self.step("family/count", families=self._families, candidates=candidates)
