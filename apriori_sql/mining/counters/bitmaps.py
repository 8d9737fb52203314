"""Counting over packed transactions. The two starts differ only in how pairs get their bits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...statements import Binding, Relation, Select, Table, union
from ..encoding import CodedBaskets
from .base import Counter

# A grid of 2^20 counters is small enough to stay in the processor's cache.
GRID_BITS = 20


@dataclass(frozen=True)
class Sieve:
    """The cells of the grid that may hold a frequent pair."""

    cells: Table
    columns: int
    bindings: dict[str, Binding]


def sift(coded: CodedBaskets, last_id: int | None, siblings: int) -> Sieve:
    """`last_id` is the highest item id, if known, and `siblings` the most items of a segment."""
    engine, rows = coded.engine, (last_id or siblings) + 1
    # At most 16 pairs share a cell, or the sieve would pass everything.
    bits = siblings.bit_length()
    columns = 1 << max(min(bits, GRID_BITS - rows.bit_length()), bits - 4, 0)
    fits = last_id is not None and rows * columns < 2**31
    bindings: dict[str, Binding] = {
        "columns": columns if fits else f"CAST({columns} AS BIGINT)",
        "last_column": columns - 1,
    }
    cells = engine.dialect.step(
        "bitmap/sieve",
        baskets=coded.baskets,
        items=coded.items,
        segments=coded.segments,
        cells=rows * columns if fits else None,
        **bindings,
    )
    return Sieve(
        engine.store("sieve", cells, key_bits=GRID_BITS + 3, fans_out=coded.is_small),
        columns,
        bindings,
    )


def without_repeats(coded: CodedBaskets, sieve: Sieve, pairs: int | None) -> CodedBaskets:
    """`pairs` is how many pairs of lines the baskets hold, if known."""
    engine, dialect = coded.engine, coded.engine.dialect
    if engine.dialect.traits.distinct_baskets:
        return coded
    # The sieve skips a pair of equal items, so if it met every pair there is no repeat.
    if pairs and engine.fetch(dialect.select(sieve.cells, "max(all_pairs)")) == [(pairs,)]:
        return coded
    distinct = dialect.step("bitmap/distinct", baskets=coded.baskets)
    baskets = engine.store("distinct_baskets", distinct, fans_out=coded.is_small)
    engine.drop(coded.stored)
    return replace(coded, stored=baskets, baskets=baskets)


class BitmapCounter(Counter):
    def __init__(self, coded: CodedBaskets, width: int, sieve: Sieve | None) -> None:
        """`width`, a power of two, is the bits in each row of a bitmap."""
        super().__init__(coded)
        self._sieve = sieve
        self._held += [sieve.cells] if sieve else []
        self._packing: dict[str, Binding] = {
            "shift": width.bit_length() - 1,
            "pack": self.step("bitmap/pack", width=width, last_bit=width - 1).sql,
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
        return self._intersect(pairs)

    def _intersect(self, sets: Relation) -> Select:
        return self.step("bitmap/intersect", sets=sets, bitmaps=self._bitmaps)


class DenseCounter(BitmapCounter):
    """One bit for every basket."""

    def singles(self) -> Select:
        bits = self.step(
            "bitmap/dense_items", transactions=self.coded.transactions, **self._packing
        )
        self._bitmaps = self._keep("bitmaps_1", bits)
        return self.step("bitmap/dense_singles", bitmaps=self._bitmaps)

    def pairs(self, singles: Relation) -> Select:
        if not (sieve := self._sieve):
            return self.step("bitmap/dense_pairs", level=singles, bitmaps=self._bitmaps)
        sieved = self.step(
            "bitmap/sieved_pairs", sieve=sieve.cells, level=singles, **sieve.bindings
        )
        pairs = self._keep("sieved_pairs", sieved)
        return self.step("bitmap/dense_sieved", pairs=pairs, bitmaps=self._bitmaps)


class SparseCounter(BitmapCounter):
    """One bit for each basket of a set's rarest item. The baskets must have no repeats."""

    _sieve: Sieve

    def __init__(self, coded: CodedBaskets, width: int, sieve: Sieve, partitions: int = 1) -> None:
        super().__init__(coded, width, sieve)
        self._partitions = partitions

    def singles(self) -> Select:
        items = self.engine.dialect.select(self.coded.transactions, "item AS id")
        return self.step("join/count", covers=items)

    def pairs(self, singles: Relation) -> Select:
        parts = [self._pair_bits(*partition) for partition in self._partitioned()]
        self._bitmaps = parts[0]
        if len(parts) > 1:
            self._bitmaps = self._keep("pair_bits", union(parts))
            self.engine.drop(*parts)
        return self.step("bitmap/sparse_pairs", bits=self._bitmaps)

    def _partitioned(self) -> Iterator[tuple[Relation, int]]:
        """Ranges of the baskets, each with a block number that no earlier range reaches."""
        if self._partitions == 1:
            yield self.coded.baskets, 0
            return
        # Row ids start elsewhere inside a transaction, and a script must replay in either state.
        items = self.engine.dialect.select(self.coded.stored, "items")
        numbered = self.step("prepare/numbered", baskets=items)
        baskets = self._keep("numbered", numbered, instead_of=self.coded.stored)
        total = self.engine.size(baskets)
        firsts = range(1, total + 1, total // self._partitions + 1)
        for first, following in zip(firsts, [*firsts[1:], None], strict=True):
            part = self.step("bitmap/partition", baskets=baskets, first=first, next=following)
            yield part, first

    def _pair_bits(self, baskets: Relation, first_block: int) -> Table:
        transactions, sieve = replace(self.coded, baskets=baskets).transactions, self._sieve
        positions = self._keep(
            "positions", self.step("bitmap/positions", transactions=transactions, sieve=sieve.cells)
        )
        bits = self.step(
            "bitmap/sparse_bits",
            positions=positions,
            baskets=baskets,
            sieve=sieve.cells,
            first_block=first_block,
            **sieve.bindings,
            **self._packing,
        )
        return self._keep("pair_bits", bits, instead_of=positions)

    def _pair_bitmaps(self, pairs: Relation) -> Select:
        return self.step("bitmap/sparse_bitmaps", bits=self._bitmaps, sets=pairs)
