"""Mines by a cache where that can prove the answer, and moves it on or renews it when it is due."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil

from ..engines.base import Engine
from ..errors import BudgetError
from ..mining.encoding import Census, Support, count_baskets, thresholds
from ..mining.lattice import Lattice, Scope
from ..mining.miner import Miner
from ..mining.support import Search
from ..replay import pin
from ..statements import Table
from .counter import CachedCounter, encode_change
from .history import Change, History, Unfit
from .table import CacheTable, Stored, unscripted

# A new cache holds the sets that fall short of the support by up to this share of it.
MARGIN = Fraction(1, 3)
# The cache moves on once this share of the lines would no longer be counted each time.
DUE = 0.055
# With a change or a recount of more than this share of the lines, a full run is as quick.
WORTHWHILE = 0.5
# A larger cache would take longer to read than most runs take.
MOST_STORED = 2_000_000


@dataclass(frozen=True)
class CachedMiner(Miner):
    table: CacheTable = field(kw_only=True)
    history: History = field(kw_only=True)

    def mine(self, scope: Scope, support: Support | Search, most_itemsets: int = 0) -> Lattice:
        if isinstance(support, Support):
            try:
                with _tidily(self.lines.engine):
                    return self._by_cache(scope, support)
            except Unfit as why:
                self.table.pass_over(str(why))
                pin(self.lines.engine, self.lines.rows, [*self.history.key, "item"])
        return super().mine(scope, support, most_itemsets)

    def _by_cache(self, scope: Scope, support: Support) -> Lattice:
        engine, journal, name = self.lines.engine, self.lines.engine.journal, self.table.name
        if scope.required:
            raise Unfit("with named items, only their baskets need mining")
        journal.begin("Read the cache")
        first = len(journal.statements)
        try:
            with _tidily(engine):
                old = stored = self._fitting(scope)
                with engine.snapshot():
                    change = self.history.since(stored.period)
                    if cutoff := self._due(change):
                        stored = self._moved_on(stored, change, cutoff, scope, support)
                        self.table.script_from(stored, first)
                    latest = change if stored is old else self.history.since(stored.period)
                    lattice = self._answer(stored, latest, scope, support)
        except Unfit as why:
            stored = self._renewed(scope, support)
            with engine.snapshot():
                lattice = self._answer(stored, self.history.since(stored.period), scope, support)
            journal.notice(f"Counted every line, and filled the cache {name}: {why}.")
            self.table.pending = stored
            return lattice
        gone = f", and {change.lost:,} that have left the window" * bool(change.lost)
        moved = f" It now ends at {stored.period.cutoff}." * (stored is not old)
        journal.on_remark(
            f"Used the cache {name}: counted the {change.new:,} lines from {old.period.cutoff} on"
            f"{gone}.{moved}"
        )
        self.table.pending = None if stored is old else stored
        return lattice

    def _fitting(self, scope: Scope) -> Stored:
        stored = self.table.read()
        if stored.shape != self.history.shape:
            raise Unfit("it was made for other columns or another taxonomy")
        if not Scope(stored.depth).covers(Scope(scope.depth)):
            raise Unfit(f"it held no itemsets of over {stored.depth} items")
        return stored

    def _due(self, change: Change) -> str | None:
        """A later cut-off, if it is time for one."""
        history, engine = self.history, self.lines.engine
        least = DUE * change.lines - change.lost
        if change.new <= least or not (cutoff := history.cutoff(change.touched, change.lines)):
            return None
        between = f"time >= {history.time(change.period.cutoff)} AND time < {history.time(cutoff)}"
        settling = engine.size(engine.dialect.select(change.touched, "time", between))
        return cutoff if settling > max(least, 0) else None

    def _answer(self, stored: Stored, change: Change, scope: Scope, support: Support) -> Lattice:
        return self.by_change(
            stored, change, None, scope, support, lambda c: thresholds(c, support)
        )

    def _moved_on(
        self, stored: Stored, change: Change, cutoff: str, scope: Scope, support: Support
    ) -> Stored:
        """The cache up to a later cut-off, counted by the cache itself."""
        engine, dialect = self.lines.engine, self.lines.engine.dialect

        def raised(census: Census) -> Table:
            asked = thresholds(census, replace(support, count=support.count or 1))
            supports = dialect.step(
                "cache/raised",
                by=self.lines.by,
                margins=_margins(census, asked, stored),
                lowered=thresholds(census, self._lowered(support)),
                percent=ceil(100 * (change.new + change.lost) / change.lines),
            )
            segments = engine.store("thresholds", supports)
            spent = dialect.select(segments, "coalesce(sum(baskets), 0)", "is_spent")
            if engine.fetch(spent)[0][0] > WORTHWHILE * census.baskets:
                raise Unfit("its margin below the support was used up")
            return segments

        before = set(engine.work)
        with self._storing() as miner:
            lattice = miner.by_change(stored, change, cutoff, Scope(scope.depth), support, raised)
        moved = Stored.of(lattice, self.history.period(cutoff), self.history.shape)
        engine.drop_all_but(before | {moved.rows.name})
        return moved

    def _renewed(self, scope: Scope, support: Support) -> Stored:
        """The cache from an ordinary run over the lines before a cut-off."""
        history, engine = self.history, self.lines.engine
        before = set(engine.work)
        with self._storing() as miner:
            with engine.snapshot():
                lines = engine.size(history.rows)
                cutoff = history.cutoff(history.rows, lines)
                period = cutoff and history.period(cutoff)
                if not period or period.lines.rows < WORTHWHILE * lines:
                    raise Unfit("most lines have the latest --time, or none")
                miner = replace(miner, lines=history.before(period.cutoff))
                lattice, coded = miner.start(Scope(scope.depth), self._lowered(support))
            miner.finish(lattice, coded)
        stored = Stored.of(lattice, period, history.shape)
        engine.drop_all_but(before | {stored.rows.name})
        return stored

    def by_change(
        self,
        stored: Stored,
        change: Change,
        until: str | None,
        scope: Scope,
        support: Support,
        supports: Callable[[Census], Table],
    ) -> Lattice:
        """The lattice of all lines or of those before a time, from the cache and the change."""
        engine, dialect = self.lines.engine, self.lines.engine.dialect
        if engine.size(change.touched) + change.lost > WORTHWHILE * change.lines:
            raise Unfit("most lines are in baskets that have changed")
        engine.journal.begin("Encode what has changed")
        lines, sides = self.history.before(until) if until else self.lines, change.sides(until)
        totals = dialect.step(
            "cache/segments", by=lines.by, key=self.history.key, cache=stored.rows, sides=sides
        )
        census = count_baskets(lines, totals)
        segments = supports(census)
        margins = _margins(census, segments, stored)
        if engine.size(dialect.select(margins, "id", "unseen >= min_count")):
            raise Unfit("the support came to fewer baskets than it had kept counts for")
        coded = encode_change(census, segments, margins, stored.rows, sides)
        lattice = Lattice(census, scope, support, coded.segments, coded.items)
        counter = CachedCounter(
            coded, lattice, stored.rows, margins, int(WORTHWHILE * change.lines)
        )
        self.finish(lattice, coded, counter)
        lattice.counting = f"cache, up to {stored.period.cutoff}"
        lattice.counting += f"; {counter.recounted:,} itemsets recounted" * bool(counter.recounted)
        return lattice

    def _lowered(self, support: Support) -> Support:
        """Near 100% every step down multiplies the itemsets, so there the margin narrows."""
        share = support.share and support.share * (1 - MARGIN * (1 - support.share))
        # Every segment is kept, but never at one basket unless that was asked for.
        count = ceil(support.count * (1 - MARGIN)) if support.count else 1 + bool(self.lines.by)
        return Support(share, count)

    @contextmanager
    def _storing(self) -> Iterator[CachedMiner]:
        """A miner for the cache's own lattice, whose size is no reason to refuse the run."""
        options = self.options.of(self.options)
        options.trace, options.max_itemsets = False, min(self.most_itemsets, MOST_STORED)
        try:
            yield replace(self, options=options)
        except BudgetError:
            raise Unfit("there are too many itemsets to keep") from None


def _margins(census: Census, segments: Table, stored: Stored) -> Table:
    same = census.lines.same(census.lines.by, "cache") or None
    margins = census.engine.dialect.step(
        "cache/margins", segments=segments, cache=stored.rows, same_segment=same
    )
    return census.engine.store("margins", margins)


@contextmanager
def _tidily(engine: Engine) -> Iterator[None]:
    """An attempt that is given up leaves no work table, and nothing for a script to repeat."""
    before, first = set(engine.work), len(engine.journal.statements)
    try:
        yield
    except Unfit:
        engine.drop_all_but(before)
        unscripted(engine.journal.statements[first:])
        raise
