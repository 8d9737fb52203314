"""Apriori (Agrawal and Srikant, 1994): join, prune and count, until nothing is left to join."""

from dataclasses import dataclass
from itertools import count
from time import perf_counter
from typing import NamedTuple

from ..journal import Level
from ..statements import Relation, Table
from .budget import Budget
from .counters.base import Counter
from .lattice import Lattice
from .support import Search
from .trace import level_names


@dataclass(frozen=True)
class Pass:
    """The tables of one level."""

    frequent: Table  # Lk
    subsets: Table  # links each set to those that are one item smaller
    joined: Table  # Ck before pruning; the next level numbers its sets on from here
    candidates: Table | None = None  # Ck, which the first two levels do not store


class Forecast(NamedTuple):
    """The columns of sql/level/forecast.sql. A script cannot ask, and expects more to join."""

    counted: int = 0
    frequent: int = 1
    joined: int = 1
    lossless: int = 0


def apriori(
    lattice: Lattice,
    counter: Counter,
    budget: Budget,
    search: Search | None,
    last: int | None,
    trace: bool,
) -> None:
    """Fill the lattice with L1, L2, and so on, at most to level `last`."""
    engine, step = lattice.engine, lattice.step
    engine.journal.begin("Level 1")
    start, level = perf_counter(), _singles(lattice, counter)
    below: Relation | None = None
    ahead = Forecast(joined=0)

    for k in count(1):
        lattice.levels.append(level.frequent)
        lattice.subsets.append(level.subsets)
        growing = _growing(lattice, search)

        forecast = step(
            "level/forecast",
            counted=_size(level.candidates or level.joined),
            frequent=_size(level.frequent),
            level=growing,
            rising=bool(search),
        )
        joined, ahead = ahead.joined, Forecast(*next(iter(engine.fetch(forecast)), ()))
        report = _report(k, joined, ahead, perf_counter() - start)
        if trace:
            report.names = level_names(lattice, report, below, level.joined, level.candidates)
        lattice.report.append(report)
        budget.check_found()
        engine.drop(level.candidates)

        if not ahead.joined or k == last:
            break

        engine.journal.begin(
            f"Level {k + 1}", f"{ahead.joined:,} candidates, {lattice.size:,} itemsets so far"
        )
        budget.check_join(ahead.joined, ahead.lossless)
        start, below = perf_counter(), growing
        level = (
            _pairs(lattice, counter, growing) if k == 1 else _next(lattice, counter, growing, level)
        )

    counter.close()
    engine.journal.begin("All levels")
    itemsets = lattice.up_to(k)
    if k != lattice.scope.depth:
        # A script may meet data that has more levels than it does.
        more = step("level/join", level=growing, numbered=level.joined)
        itemsets = step("level/finished", itemsets=itemsets, joined=more, levels=k)
    lattice.itemsets = engine.store("itemsets", itemsets)


def _singles(lattice: Lattice, counter: Counter) -> Pass:
    """L1: count every item."""
    store, step = lattice.engine.store, lattice.step
    counts = counter.singles()
    singles = step("level/singles", counts=counts, items=lattice.items)
    frequent = store("level_1", singles)
    return Pass(
        frequent, store("subsets_1", step("level/single_subsets", level=frequent)), lattice.items
    )


def _pairs(lattice: Lattice, counter: Counter, singles: Relation) -> Pass:
    """L2: count every pair from L1, where there is nothing to prune."""
    store, step = lattice.engine.store, lattice.step
    ancestors = lattice.census.lines.ancestors
    pairs = step(
        "level/pairs",
        counts=counter.pairs(singles),
        level=singles,
        numbered=lattice.items,
        related=ancestors and step("level/related", ancestors=ancestors, items=lattice.items),
    )
    frequent = store("level_2", pairs)
    subsets = store("subsets_2", step("level/pair_subsets", pairs=frequent, level=singles))
    return Pass(frequent, subsets, frequent)


def _next(lattice: Lattice, counter: Counter, level: Relation, below: Pass) -> Pass:
    """Lk from L(k-1): join it to itself, prune what has an infrequent subset, count the rest."""
    store, step, k = lattice.engine.store, lattice.step, len(lattice.levels) + 1
    joined = store(f"joined_{k}", step("level/join", level=level, numbered=below.joined))
    subsets = store(
        f"subsets_{k}", step("level/subsets", joined=joined, subsets=below.subsets, level=level)
    )
    candidates = store(f"candidates_{k}", step("level/prune", joined=joined, subsets=subsets))
    counts = counter.count(k, level, candidates)
    frequent = step("level/frequent", counts=counts, candidates=candidates)
    if below.candidates:
        lattice.engine.drop(below.joined)
    return Pass(store(f"level_{k}", frequent), subsets, joined, candidates)


def _growing(lattice: Lattice, search: Search | None) -> Relation:
    """The part of the last level that is joined: all of it, unless less will do."""
    conditions = ["generator"] * lattice.scope.generators_only
    if search:
        search.raise_support(lattice)
        conditions.append(f"count >= {search.min_count}")
    level = lattice.levels[-1]
    return (
        lattice.engine.dialect.select(level, where=" AND ".join(conditions))
        if conditions
        else level
    )


def _size(table: Table) -> int | str:
    return f"(SELECT count(*) FROM {table.name})" if table.rows is None else table.rows


def _report(k: int, joined: int, found: Forecast, seconds: float) -> Level:
    # Items are counted without a join, and pairs without being stored.
    joined = found.counted if k == 1 else joined
    counted = joined if k == 2 else found.counted
    return Level(k, joined, joined - counted, counted, found.frequent, seconds)
