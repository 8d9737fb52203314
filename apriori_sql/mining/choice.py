"""Chooses the counting by estimated cost, and says why."""

from math import ceil
from typing import NamedTuple

from ..engines.base import Traits
from . import budget
from .baskets import SHORT_BASKET, Encoded
from .bitmaps import DenseCounter, SparseCounter, sift, without_repeats
from .counting import Counter, JoinCounter
from .distributed import BLOCK, local_counter
from .lattice import Lattice
from .watch import Watch

# A script that cannot see the data is laid out for a catalogue of this size. Any size is correct.
ASSUMED_ITEMS = 1023
# The sieve is a first pass over the pairs in baskets, and a second usually follows.
SIEVE_PAYS = 2


class Shape(NamedTuple):
    """The columns of sql/bitmap/costs.sql."""

    longest: int
    lines: int
    pairs: int
    last_id: int
    most_items: int
    candidates: int
    most_baskets: int
    highest_min_count: int | None


def choose_counter(lattice: Lattice, encoded: Encoded, watch: Watch) -> Counter:
    engine, traits, asked = lattice.engine, lattice.engine.traits, watch.options.counting
    if lattice.scope.depth == 1:
        lattice.counting = "join: there are only single items to count"
        return JoinCounter(encoded)
    if not engine.connected:
        if asked == "join":
            return JoinCounter(encoded)
        if traits.distributed:
            return local_counter(encoded, asked, 0, 0)[0]
        if asked == "dense":
            return DenseCounter(encoded, traits.bit_widths[1], None)
        sieve = sift(encoded, None, ASSUMED_ITEMS)
        return SparseCounter(without_repeats(encoded, sieve, None), traits.bit_widths[0], sieve)

    costs = engine.dialect.step(
        "bitmap/costs", baskets=encoded.stored, items=encoded.items, segments=encoded.segments
    )
    shape = Shape(*engine.fetch(costs)[0])
    if shape.highest_min_count == 1 and shape.longest > SHORT_BASKET:
        watch.check_certain(shape.longest)
    if shape.longest > budget.LONG_BASKET and shape.longest**2 > shape.pairs:
        raise budget.long_basket(lattice, shape.longest)
    if asked == "join":
        lattice.counting = "join, as asked"
        return JoinCounter(encoded)
    if traits.distributed:
        words = shape.candidates * ceil(shape.most_baskets / BLOCK)
        counter, lattice.counting = local_counter(encoded, asked, shape.pairs, words)
        return counter
    counter, why = _cheapest_start(encoded, shape, asked)
    start = "dense" if isinstance(counter, DenseCounter) else "sparse"
    lattice.counting = f"bitmap, {start} start{', as asked' * (asked == start)}: {why}"
    return counter


def _cheapest_start(encoded: Encoded, shape: Shape, asked: str) -> tuple[Counter, str]:
    engine, traits = encoded.engine, encoded.engine.traits
    width = _width(traits, shape.most_baskets, narrowest=64)
    and_cost = _and_cost(traits, shape.most_baskets, width)
    all_pairs, sieving = shape.candidates * and_cost, shape.pairs * traits.row_cost
    if asked != "sparse" and all_pairs <= SIEVE_PAYS * sieving:
        return DenseCounter(encoded, width, None), (
            f"counting all {shape.candidates:,} pairs of items takes {_seconds(all_pairs)}; "
            f"sieving the {shape.pairs:,} pairs in baskets would not pay"
        )

    sieve = sift(encoded, None if engine.inline else shape.last_id, shape.most_items)
    costs = engine.dialect.step("bitmap/sieve_costs", sieve=sieve.cells, items=encoded.items)
    cells, positions, triples, triple_bits = engine.fetch(costs)[0]
    pairs = cells * ceil(shape.most_items / sieve.columns / 2)
    # Long bitmaps are ANDed to be counted, and again to be stored.
    dense = shape.lines * traits.row_cost + 2 * (pairs + triples) * and_cost
    length = triple_bits / max(triples, 1)
    partitions = engine.partitions(shape.lines)
    short_width = _width(traits, length / partitions / 4, narrowest=traits.bit_widths[0])
    partners = 2 * shape.pairs / max(shape.lines, 1)
    sparse = (6 * shape.lines + positions * (2 + partners)) * traits.row_cost
    sparse += triples * _and_cost(traits, length, short_width)
    why = (
        f"a sieve left about {cells:,.0f} of the {shape.candidates:,} pairs of items; from there "
        f"dense takes {_seconds(dense)}, and sparse {_seconds(sparse)}"
    )
    if asked == "dense" or (asked != "sparse" and dense < sparse):
        return DenseCounter(encoded, width, sieve), why
    return SparseCounter(
        without_repeats(encoded, sieve, shape.pairs), short_width, sieve, partitions
    ), why


def _width(traits: Traits, bits: float, narrowest: int) -> int:
    """The bits in a row of a bitmap that has about `bits` in all."""
    return min(max(1 << (ceil(bits) - 1).bit_length(), narrowest), traits.bit_widths[1])


def _and_cost(traits: Traits, bits: float, width: int) -> float:
    return ceil(bits / width) * (traits.row_cost + width / 64 * traits.word_cost)


def _seconds(nanoseconds: float) -> str:
    seconds = nanoseconds / 1e9
    return f"an estimated {seconds:,.3f} s" if seconds >= 0.001 else "under 1 ms"
