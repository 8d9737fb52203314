"""What a run asks of --cache."""

from functools import partial

from ..mining.miner import Miner
from ..options import Group, Reading
from ..options.mining import Thresholds
from ..sources.source import Source
from ..sources.transactions import Transactions
from .departed import departed
from .history import History
from .miner import CachedMiner
from .table import CacheTable


class Cache:
    def __init__(self, source: Source, name: str, options: Group) -> None:
        self.table, self._source, self._reading = (
            CacheTable(source, name),
            source,
            Reading.of(options),
        )
        self._obstacle = _obstacle(self._reading, Thresholds.of(options))

    def open(self) -> bool:
        """Check the table, once the source is read, and say whether the run will use it."""
        self.table.check()
        if self._obstacle:
            self.table.pass_over(self._obstacle)
        return not self._obstacle

    def serving(self, miner: Miner, given: Transactions) -> Miner:
        """The miner, counting by the cache. `given` are its lines before any taxonomy."""
        if self._obstacle:
            return miner
        left = partial(departed, self._source, given, self._reading) if given.window else None
        history = History(miner.lines, left)
        return CachedMiner(miner.lines, miner.options, table=self.table, history=history)


def _obstacle(reading: Reading, thresholds: Thresholds) -> str | None:
    if not thresholds.has_support:
        return "it needs --min-support or --min-count"
    if reading.next:
        return "with --next, a new basket changes the old ones"
    if reading.session_gap and reading.window:
        return "a --window cuts through the sessions of --session-gap"
    return None
