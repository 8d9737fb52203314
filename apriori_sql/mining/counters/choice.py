"""Chooses the counting by estimated cost, and says why."""

from math import ceil
from typing import NamedTuple

from ...statements import Traits
from ..budget import Budget
from ..encoding import CodedBaskets
from ..lattice import Lattice
from .base import Counter
from .bitmaps import GRID_BITS, DenseCounter, SparseCounter, sift, without_repeats
from .distributed import BLOCK, local_counter
from .join import JoinCounter

# A script that cannot see the data is laid out for a catalogue of this size. Any size is correct.
ASSUMED_ITEMS = 1023
# The sieve is a first pass over the pairs in baskets, and a second usually follows.
SIEVE_PAYS = 2


class Statistics(NamedTuple):
    """The columns of sql/bitmap/costs.sql."""

    longest: int
    lines: int
    pairs: int
    last_id: int
    most_items: int
    candidates: int
    most_baskets: int
    highest_min_count: int | None


def choose_counter(lattice: Lattice, coded: CodedBaskets, asked: str, budget: Budget) -> Counter:
    engine, traits = lattice.engine, lattice.engine.dialect.traits
    if lattice.scope.depth == 1:
        lattice.counting = "join: there are only single items to count"
        return JoinCounter(coded)
    costs = engine.dialect.step(
        "bitmap/costs", baskets=coded.stored, items=coded.items, segments=coded.segments
    )
    if not (answer := engine.fetch(costs)):
        return _for_any_data(coded, asked)
    data = Statistics(*answer[0])
    budget.check_baskets(data.longest, data.pairs, data.highest_min_count)
    if asked == "join":
        lattice.counting = "join, as asked"
        return JoinCounter(coded)
    if traits.distributed:
        words = data.candidates * ceil(data.most_baskets / BLOCK)
        counter, lattice.counting = local_counter(coded, asked, data.pairs, words)
        return counter
    if lattice.scope.depth == 2 and asked == "auto" and _only_grouping_pays(traits, data):
        lattice.counting = "join: only pairs are wanted, and a sieve would pass most of them"
        return JoinCounter(coded)
    counter, why = _cheapest_start(coded, data, asked)
    start = "dense" if isinstance(counter, DenseCounter) else "sparse"
    lattice.counting = f"bitmap, {start} start{', as asked' * (asked == start)}: {why}"
    return counter


def _for_any_data(coded: CodedBaskets, asked: str) -> Counter:
    traits = coded.engine.dialect.traits
    if asked == "join":
        return JoinCounter(coded)
    if traits.distributed:
        return local_counter(coded, asked, 0, 0)[0]
    if asked == "dense":
        return DenseCounter(coded, traits.bit_widths[1], None)
    sieve = sift(coded, None, ASSUMED_ITEMS)
    return SparseCounter(without_repeats(coded, sieve, None), traits.bit_widths[0], sieve)


def _only_grouping_pays(traits: Traits, data: Statistics) -> bool:
    """Whether the items are too many to AND every pair, and the pairs would fill the sieve."""
    and_cost = _and_cost(traits, data.most_baskets, _width(traits, data.most_baskets))
    cells = min(data.candidates, 1 << GRID_BITS)
    crowded = 4 * data.pairs >= cells * (data.highest_min_count or 0)
    return crowded and data.candidates * and_cost > SIEVE_PAYS * data.pairs * traits.row_cost


def _cheapest_start(coded: CodedBaskets, data: Statistics, asked: str) -> tuple[Counter, str]:
    engine, traits = coded.engine, coded.engine.dialect.traits
    width = _width(traits, data.most_baskets)
    and_cost = _and_cost(traits, data.most_baskets, width)
    all_pairs, sieving = data.candidates * and_cost, data.pairs * traits.row_cost
    if asked != "sparse" and all_pairs <= SIEVE_PAYS * sieving:
        return DenseCounter(coded, width, None, data.lines), (
            f"counting all {data.candidates:,} pairs of items takes {_seconds(all_pairs)}; "
            f"sieving the {data.pairs:,} pairs in baskets would not pay"
        )

    sieve = sift(
        coded, None if coded.items.rows is None else data.last_id, data.most_items, data.lines
    )
    costs = engine.dialect.step("bitmap/sieve_costs", sieve=sieve.cells, items=coded.items)
    cells, positions, triples, triple_bits = engine.fetch(costs)[0]
    pairs = cells * ceil(data.most_items / sieve.columns / 2)
    # Long bitmaps are ANDed to be counted, and again to be stored.
    dense = data.lines * traits.row_cost + 2 * (pairs + triples) * and_cost
    # Where items are rare, each line fills a whole row of its item's bitmap.
    dense += min(data.lines * _and_cost(traits, width, width), data.most_items * and_cost)
    length = triple_bits / max(triples, 1)
    partitions = engine.processes(data.lines) * engine.rounds(data.lines)
    short_width = _width(traits, length / partitions / 4)
    partners = 2 * data.pairs / max(data.lines, 1)
    sparse = (6 * data.lines + positions * (2 + partners)) * traits.row_cost
    # In a sorted basket, only the items after each one are read.
    sparse /= 2 if traits.distinct_baskets else 1
    sparse += triples * _and_cost(traits, length, short_width)
    why = (
        f"a sieve left about {cells:,.0f} of the {data.candidates:,} pairs of items; from there "
        f"dense takes {_seconds(dense)}, and sparse {_seconds(sparse)}"
    )
    if asked == "dense" or (asked != "sparse" and dense < sparse):
        return DenseCounter(coded, width, sieve, data.lines), why
    return SparseCounter(
        without_repeats(coded, sieve, data.pairs), short_width, sieve, data.lines
    ), why


def _width(traits: Traits, bits: float) -> int:
    """The bits in a row of a bitmap that has about `bits` in all."""
    narrowest, widest = traits.bit_widths
    return min(max(1 << (ceil(bits) - 1).bit_length(), narrowest), widest)


def _and_cost(traits: Traits, bits: float, width: int) -> float:
    return ceil(bits / width) * (traits.row_cost + width / 64 * traits.word_cost)


def _seconds(nanoseconds: float) -> str:
    seconds = nanoseconds / 1e9
    return f"an estimated {seconds:,.3f} s" if seconds >= 0.001 else "under 1 ms"
