"""Counting over packed transactions. The two starts differ only in how pairs get their bits."""

from dataclasses import dataclass, replace
from functools import partial

from ...engines.parts import Part, in_parts
from ...statements import Binding, Relation, Select, Table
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


def sift(coded: CodedBaskets, last_id: int | None, siblings: int, lines: int = 0) -> Sieve:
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

    def cells(part: Part) -> Select:
        return engine.dialect.step(
            "bitmap/sieve",
            baskets=coded.shared,
            in_part=part.share("a"),
            items=coded.items,
            segments=coded.segments,
            cells=rows * columns if fits else None,
            **bindings,
        )

    with engine.counting_in_arrays():
        return Sieve(engine.store_split("sieve", cells, lines), columns, bindings)


def without_repeats(coded: CodedBaskets, sieve: Sieve, pairs: int | None) -> CodedBaskets:
    """`pairs` is how many pairs of lines the baskets hold, if known."""
    engine, dialect = coded.engine, coded.engine.dialect
    if engine.dialect.traits.distinct_baskets:
        return coded
    # The sieve skips a pair of equal items, so if it met every pair there is no repeat.
    if pairs and engine.fetch(dialect.select(sieve.cells, "max(all_pairs)")) == [(pairs,)]:
        return coded
    distinct = dialect.step("bitmap/distinct", baskets=coded.shared)
    baskets = engine.store("distinct_baskets", distinct)
    engine.drop(coded.stored)
    return replace(coded, stored=baskets, baskets=baskets)


class BitmapCounter(Counter):
    def __init__(
        self, coded: CodedBaskets, width: int, sieve: Sieve | None, lines: int = 0
    ) -> None:
        """`width`, a power of two, is the bits in a row of a bitmap. The baskets have `lines`."""
        super().__init__(coded)
        self._sieve, self._lines, self._shift = sieve, lines, width.bit_length() - 1
        self._held += [sieve.cells] if sieve else []
        block = {"width": width, "last_bit": width - 1, "shift": self._shift}
        self._packing: dict[str, Binding] = {**block, "pack": self.step("bitmap/pack", **block).sql}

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
        return self._shared("bitmap/intersect", "sets.id", sets=sets)

    def _shared(self, file: str, key: str, **bindings: Binding) -> Select:
        """A step that does much work on each row of the bitmaps, shared out by the key."""
        return in_parts(
            self.engine.arms(self._bitmaps.rows or 0),
            lambda part: self.step(
                file, bitmaps=self._bitmaps, in_part=part.share(key), **bindings
            ),
        )


class DenseCounter(BitmapCounter):
    """One bit for every basket."""

    def singles(self) -> Select:
        def bits(part: Part) -> Select:
            transactions = self.coded.within(part.share(f"(basket >> {self._shift})"))
            return self.step("bitmap/dense_items", transactions=transactions, **self._packing)

        self._bitmaps = self.engine.store_split("bitmaps_1", bits, self._lines)
        self._held.append(self._bitmaps)
        return self.step("bitmap/dense_singles", bitmaps=self._bitmaps)

    def pairs(self, singles: Relation) -> Select:
        if not (sieve := self._sieve):
            return self._shared("bitmap/dense_pairs", "a.id", level=singles)
        sieved = self.step(
            "bitmap/sieved_pairs", sieve=sieve.cells, level=singles, **sieve.bindings
        )
        pairs = self._keep("sieved_pairs", sieved)
        return self._shared("bitmap/dense_sieved", "pairs.parent", pairs=pairs)


class SparseCounter(BitmapCounter):
    """One bit for each basket of a set's rarest item. The baskets must have no repeats."""

    _sieve: Sieve
    _positions: Table | None = None

    def singles(self) -> Select:
        items = self.engine.dialect.select(self.coded.transactions, "item AS id")
        return self.step("join/count", covers=items)

    def pairs(self, singles: Relation) -> Select:
        engine, coded, rounds = self.engine, self.coded, self.engine.rounds(self._lines)
        if engine.dialect.traits.row_id and rounds > 1:
            # Row ids start elsewhere in a transaction, and a script must replay in either state.
            items = engine.dialect.select(coded.stored, "items")
            numbered = self.step("prepare/numbered", baskets=items)
            table = self._keep("numbered", numbered, instead_of=coded.stored)
            self.coded = replace(coded, stored=table, baskets=table)
        total = engine.size(self.coded.stored) if rounds * engine.processes(self._lines) > 1 else 0
        bits = partial(self._pair_bits, total)
        self._bitmaps = engine.store_split("pair_bits", bits, self._lines, rounds)
        self._held.append(self._bitmaps)
        engine.drop(self._positions)
        return self.step("bitmap/sparse_pairs", bits=self._bitmaps)

    def _pair_bits(self, total: int, part: Part) -> Select:
        """Each part has a range of the `total` baskets, and so blocks of its own."""
        coded, sieve = self.coded, self._sieve
        span = part.span("basket", total)
        baskets = self.engine.dialect.select(coded.baskets, where=span) if span else coded.baskets
        positions = self.step(
            "bitmap/positions", transactions=coded.within(span), sieve=sieve.cells
        )
        if self.engine.dialect.traits.threaded:
            self._positions = self._keep("positions", positions, instead_of=self._positions)
        return self.step(
            "bitmap/sparse_bits",
            positions=self._positions or positions,
            baskets=baskets,
            sieve=sieve.cells,
            first_block=part.first(total),
            **sieve.bindings,
            **self._packing,
        )

    def _pair_bitmaps(self, pairs: Relation) -> Select:
        return self.step("bitmap/sparse_bitmaps", bits=self._bitmaps, sets=pairs)
