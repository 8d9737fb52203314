"""Looks at each level as it is done: reports it, and decides whether the next may be built."""

from time import perf_counter

from ..journal import Level
from ..options import Options
from ..statements.relations import Relation, Table
from . import budget
from .baskets import thresholds
from .lattice import Lattice
from .support import Search
from .trace import level_names


class Watch:
    def __init__(
        self, lattice: Lattice, options: Options, search: Search | None, unrolled: int
    ) -> None:
        """`unrolled` is how many levels to write when the data cannot be seen."""
        self.lattice, self.options, self.search, self.unrolled = lattice, options, search, unrolled
        self.engine = lattice.engine
        # Of the next level: how many sets its join makes, and the most lossless siblings.
        self.joined = self.lossless = 0
        self.growing: Relation | None = None
        self._spent: list[Table] = []
        self._begin(1)

    def passed(
        self, level: Table, subsets: Table, joined: Table, candidates: Table | None = None
    ) -> Relation:
        """Take in a finished level, and give the part of it that is joined next."""
        lattice, engine, dialect = self.lattice, self.engine, self.engine.dialect
        lattice.levels.append(level)
        lattice.subsets.append(subsets)
        k = len(lattice.levels)
        conditions = ["generator"] * lattice.scope.generators_only
        if self.search:
            if raised := self.search.raised(lattice):
                lattice.support, lattice.segments = raised, thresholds(lattice.source, raised)
            conditions.append(f"count >= {self.search.min_count}")
        previous = self.growing
        self.growing = (
            dialect.select(level, where=" AND ".join(conditions)) if conditions else level
        )
        if engine.connected:
            made = self.joined
            forecast = dialect.step(
                "level/forecast",
                candidates=candidates or joined,
                frequent=level,
                level=self.growing,
            )
            counted, frequent, self.joined, self.lossless = engine.fetch(forecast)[0]
            made, counted = (counted, counted) if k == 1 else (made, made if k == 2 else counted)
            report = Level(k, made, made - counted, counted, frequent, perf_counter() - self._start)
            if self.options.trace:
                report.names = level_names(lattice, report, previous, joined, candidates)
            lattice.report.append(report)
            budget.check_found(lattice, self.options)
        # The next join numbers its sets on from this one's.
        engine.drop(candidates, *self._spent)
        self._spent = [joined] if candidates else []
        self._numbered = joined
        return self.growing

    def goes_on(self) -> bool:
        k = len(self.lattice.levels) + 1
        if k > (self.lattice.scope.depth or k):
            return False
        if not self.engine.connected:
            if k > (self.lattice.scope.depth or self.unrolled):
                return False
        elif not self.joined:
            return False
        self._begin(k)
        if k > 2:
            budget.check_join(self.lattice, self.options, self.joined)
        self.check_certain(self.lossless)
        return True

    def check_certain(self, items: int) -> None:
        """Refuse now if every combination of this many items is frequent, and that is too many."""
        # A rising support, a taxonomy or a search for generators can each cut them short.
        cut_short = self.search or self.options.taxonomy is not None
        if not cut_short and not self.lattice.scope.generators_only:
            budget.check_certain(self.lattice, self.options, items, self.joined)

    def finish(self) -> None:
        lattice, engine, step = self.lattice, self.engine, self.engine.dialect.step
        engine.journal.begin("All levels")
        itemsets = lattice.up_to(len(lattice.levels))
        # Inline steps run again with each statement, perhaps on data that has grown since.
        unseen = not engine.connected or engine.inline
        if unseen and len(lattice.levels) != lattice.scope.depth:
            joined = step("level/join", level=self.growing, numbered=self._numbered)
            itemsets = step(
                "level/finished", itemsets=itemsets, joined=joined, levels=len(lattice.levels)
            )
        lattice.itemsets = engine.store("itemsets", itemsets)
        engine.drop(*self._spent)

    def _begin(self, k: int) -> None:
        self._start = perf_counter()
        detail = f"{self.joined:,} candidates, {self.lattice.size:,} itemsets so far"
        self.engine.journal.begin(f"Level {k}", detail if self.joined else "")
