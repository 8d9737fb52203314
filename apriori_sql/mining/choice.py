"""Chooses the counting by estimated cost, and says why."""

from math import ceil, isqrt

from ..engines.base import Traits
from ..statements.relations import Relation
from . import budget
from .baskets import Encoded
from .bitmaps import DenseCounter, SparseCounter, sift
from .counting import Counter, JoinCounter
from .lattice import Lattice
from .watch import Watch

# A script that cannot see the data is laid out for a catalogue of this size. Any size is correct.
ASSUMED_ITEMS = 4096


def choose_counter(lattice: Lattice, encoded: Encoded, singles: Relation, watch: Watch) -> Counter:
    engine, traits, step = lattice.engine, lattice.engine.traits, lattice.engine.dialect.step
    asked = watch.options.counting
    if not engine.connected:
        if asked == "join":
            return JoinCounter(encoded)
        if asked == "dense":
            return DenseCounter(encoded, traits.bit_widths[1], None)
        sieve = sift(encoded, singles, ASSUMED_ITEMS, ASSUMED_ITEMS)
        return SparseCounter(encoded, traits.bit_widths[0], sieve)

    costs = step("bitmap/costs", baskets=encoded.stored, level=singles, segments=lattice.segments)
    baskets, longest, lines, listed, last_id, span, highest_min_count = engine.fetch(costs)[0]
    if highest_min_count == 1:
        watch.check_certain(longest)
    # A bitmap spans one segment. Larger segments have more of the candidates.
    span = min(span, baskets)
    width = _width(traits, span, narrowest=64)
    and_cost = _and_cost(traits, span, width)
    dense = lines * traits.row_cost + watch.joined * and_cost
    sieving = (lines + listed) * traits.row_cost
    if longest > budget.LONG_BASKET and longest**2 > listed:
        raise budget.long_basket(lattice, longest)

    if asked == "join":
        lattice.counting = "join, as asked"
        return JoinCounter(encoded)
    if asked != "sparse" and dense <= 2 * sieving:
        lattice.counting = (
            f"bitmap, dense start: counting all {watch.joined:,} pairs by bitmap "
            f"({_seconds(dense)}) beats listing the {listed:,} pairs in baskets twice "
            f"({_seconds(2 * sieving)})"
        )
        return DenseCounter(encoded, width, None)

    siblings = min(last_id, isqrt(2 * watch.joined) + 2)
    sieve = sift(encoded, singles, last_id + 1, siblings)
    pairs, positions, triples, triple_bits = engine.fetch(
        step("bitmap/sieve_costs", sieve=sieve.cells, level=singles)
    )[0]
    sharing = ceil(siblings / sieve.columns / 2)
    dense = lines * traits.row_cost + (pairs * sharing + triples) * and_cost
    short = triple_bits / max(triples, 1)
    short_width = _width(traits, short / 4, narrowest=traits.bit_widths[0])
    sparse = positions * traits.row_cost * (3 + listed / max(lines, 1) * 1.5)
    sparse += triples * _and_cost(traits, short, short_width)
    is_dense = asked == "dense" or (asked != "sparse" and dense < sparse)
    lattice.counting = (
        f"bitmap, {'dense' if is_dense else 'sparse'} start"
        f"{', as asked' if asked in ('dense', 'sparse') else ''}: a sieve over the {listed:,} "
        f"pairs in baskets left about {pairs:,.0f} of {watch.joined:,} candidates; from there "
        f"dense is {_seconds(dense)} and sparse {_seconds(sparse)}"
    )
    if is_dense:
        return DenseCounter(encoded, width, sieve)
    return SparseCounter(encoded, short_width, sieve)


def _width(traits: Traits, bits: float, narrowest: int) -> int:
    """The bits in a row of a bitmap that has about `bits` in all."""
    return min(max(1 << (ceil(bits) - 1).bit_length(), narrowest), traits.bit_widths[1])


def _and_cost(traits: Traits, bits: float, width: int) -> float:
    return ceil(bits / width) * (traits.row_cost + width / 64 * traits.word_cost)


def _seconds(nanoseconds: float) -> str:
    return f"an estimated {nanoseconds / 1e9:.2g} s"
