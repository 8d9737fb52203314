"""Counting over packed transactions. The two starts differ only in how pairs get their bits."""

from dataclasses import dataclass

from ..statements.dialects import Binding
from ..statements.relations import Relation, Select, Table
from .baskets import Encoded
from .counting import Counter

# Few enough counters to stay in the processor's cache.
GRID_CELLS = 2**20 - 1


@dataclass(frozen=True)
class Sieve:
    """The cells of the grid that may hold a frequent pair."""

    cells: Table
    columns: int


def sift(encoded: Encoded, singles: Relation, items: int, siblings: int) -> Sieve:
    """`items` bounds the item ids, and `siblings` the items of one segment."""
    # No more than 16 pairs share a cell, or the sieve would pass everything.
    columns = max(min(siblings, GRID_CELLS // items), siblings // 16, 1)
    cells = encoded.engine.dialect.step(
        "bitmap/sieve",
        baskets=encoded.baskets,
        level=singles,
        segments=encoded.segments,
        rows=items,
        columns=columns,
        cells=items * columns,
    )
    return Sieve(encoded.engine.store("sieve", cells), columns)


class BitmapCounter(Counter):
    def __init__(self, encoded: Encoded, width: int, sieve: Sieve | None) -> None:
        super().__init__(encoded)
        self._sieve = sieve
        self._held += [sieve.cells] if sieve else []
        self._packing: dict[str, Binding] = {
            "width": width,
            "pack": self.step("bitmap/pack", width=width).sql,
        }

    def count(self, k: int, level: Relation, candidates: Table) -> Select:
        needed = self.step("bitmap/needed", level=level, candidates=candidates)
        bits = self._pair_bitmaps(needed) if k == 3 else self._intersect(needed)
        self._bitmaps: Table = self._keep(f"bitmaps_{k - 1}", bits, instead_of=self._bitmaps)
        counted = self.engine.dialect.select(candidates, where="needs_count")
        return self.step(
            "bitmap/count", intersections=self._intersect(counted), candidates=candidates
        )

    def _pair_bitmaps(self, pairs: Relation) -> Select:
        return self._intersect(self.engine.dialect.select(pairs, "id, parent, last AS sibling"))

    def _intersect(self, sets: Relation) -> Select:
        return self.step("bitmap/intersect", sets=sets, bitmaps=self._bitmaps)


class DenseCounter(BitmapCounter):
    """One bit for every basket."""

    def pairs(self, singles: Relation) -> Select:
        sieved = None
        if sieve := self._sieve:
            select = self.step(
                "bitmap/sieved_pairs", sieve=sieve.cells, columns=sieve.columns, level=singles
            )
            sieved = self._keep("sieved_pairs", select)
        self._bitmaps = self._keep(
            "bitmaps_1",
            self.step(
                "bitmap/dense_items",
                transactions=self.encoded.transactions,
                pairs=sieved,
                **self._packing,
            ),
        )
        if sieved:
            return self.step("bitmap/dense_sieved", pairs=sieved, bitmaps=self._bitmaps)
        return self.step("bitmap/dense_pairs", bitmaps=self._bitmaps)


class SparseCounter(BitmapCounter):
    """One bit for each basket of a set's rarest item."""

    _sieve: Sieve

    def pairs(self, singles: Relation) -> Select:
        cells = self._sieve.cells
        positions = self._keep(
            "positions",
            self.step("bitmap/positions", transactions=self.encoded.transactions, sieve=cells),
        )
        bits = self.step(
            "bitmap/sparse_bits",
            positions=positions,
            baskets=self.encoded.baskets,
            sieve=cells,
            columns=self._sieve.columns,
            **self._packing,
        )
        self._bitmaps = self._keep("pair_bits", bits, instead_of=positions)
        return self.step("bitmap/sparse_pairs", bits=self._bitmaps)

    def _pair_bitmaps(self, pairs: Relation) -> Select:
        return self.step("bitmap/sparse_bitmaps", bits=self._bitmaps, sets=pairs)
