"""The Python interface: `mine`, its `Result`, and `sql`."""

from collections.abc import Callable
from os import PathLike
from types import TracebackType
from typing import Any, Self

from .engines.offline import offline
from .errors import InputError
from .journal import Journal, Level
from .mining.baskets import Data, Support
from .mining.lattice import Lattice, Scope
from .mining.miner import UNROLLED_LEVELS, mine_with_useful_support, mine_within_budget
from .options import RULES, SELECTION, Options, flag, options_of, percent
from .output.trace import trace_lines
from .rows import Rows, framed
from .selection.columns import Columns, is_top_k
from .selection.empty import unknown_items, unused_labels, why_empty
from .selection.itemsets import dictionary, select_itemsets
from .selection.ranking import Selection
from .selection.rules import select_rules
from .selection.scope import scope_of
from .selection.top import most_frequent
from .sources.hierarchy import apply_taxonomy, read_labels
from .sources.opening import open_source
from .sources.source import Source
from .statements.relations import Relation


class Result:
    """The frequent itemsets of a source, kept in work tables until `close`."""

    def __init__(self, source: Source, options: Options, unrolled: int = UNROLLED_LEVELS) -> None:
        self._source, self._engine = source, source.engine
        self._options, self._unrolled = options, unrolled
        self._support = (
            Support(options.min_support, options.min_count) if options.has_support else None
        )
        self._epoch = -1
        # The lattice that later questions may reuse, and the one behind the last answer.
        self._lattice: Lattice | None = None
        self._last: Lattice | None = None

    def itemsets(self, **options: Any) -> Rows:
        """The itemsets. Selection options given here replace those given to `mine`."""
        return self._select(self._options.updated(options, SELECTION), select_itemsets, "itemsets")

    def rules(self, **options: Any) -> Rows:
        """The rules. Selection and rule options given here replace those given to `mine`."""
        return self._select(self._options.updated(options, SELECTION, RULES), select_rules, "rules")

    @property
    def baskets(self) -> int:
        return self._latest().source.baskets

    @property
    def levels(self) -> list[Level]:
        return self._latest().report

    @property
    def trace(self) -> str:
        """The counting chosen and each level's sizes; with `trace=True`, small levels by name."""
        return "\n".join(trace_lines(self._latest().counting, self.levels))

    @property
    def notices(self) -> list[str]:
        return self._engine.journal.notices

    @property
    def sql(self) -> str:
        """Every statement so far, as a script that replays."""
        return framed(self._engine, self._engine.journal.statements)

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Result from {self._source.title}>"

    def _repr_html_(self) -> str:
        from .output.notebook import result_html

        last = self._last
        baskets, levels = (last.source.baskets, last.report) if last else (None, [])
        return result_html(self._source.title, baskets, levels)

    def _read(self) -> Data:
        if self._epoch != self._engine.epoch:
            self._engine.journal.begin("Read the source")
            self._lines = lines = self._source.lines(self._options)
            self._data = Data(self._engine, *apply_taxonomy(self._source, lines, self._options))
            self._labels = read_labels(self._source, lines, self._options.labels)
            self._epoch, self._lattice = self._engine.epoch, None
        return self._data

    def _mined(self, scope: Scope) -> Lattice:
        data = self._read()
        if self._lattice is None or not self._lattice.scope.covers(scope):
            if self._support:
                self._lattice = mine_within_budget(
                    data, self._options, scope, self._support, self._unrolled
                )
            else:
                self._lattice = mine_with_useful_support(data, self._options, scope)
                self._support = self._lattice.support
        self._last = self._lattice
        return self._lattice

    def _latest(self) -> Lattice:
        if self._last is None:
            self.rules() if _asks_for_rules(self._options) else self.itemsets()
        assert self._last
        return self._last

    def _select(
        self,
        options: Options,
        select: Callable[[Lattice, Options, Relation | None], Selection],
        kind: str,
    ) -> Rows:
        engine, rules = self._engine, kind == "rules"
        scope = scope_of(options, rules)
        with engine.working():
            data = self._read()
            # A mistyped measure should not have to wait for the mining.
            Columns.of(kind, engine.dialect, data.lines, options)
            if is_top_k(options):
                lattice, selection = most_frequent(
                    data, options, scope, rules, lambda found: select(found, options, self._labels)
                )
                self._last = lattice
            else:
                lattice = self._mined(scope)
                selection = select(lattice, options, self._labels)
            rows = Rows(
                self._source,
                options,
                selection,
                self._settings(lattice, options, rules),
                lattice.report,
                lattice,
                dictionary(lattice, self._labels),
                again=lambda: self._select(options, select, kind),
            )
            if engine.connected:
                if notice := unknown_items(data, self._lines, options):
                    engine.journal.notice(notice)
                if options.labels is not None and (notice := unused_labels(lattice, self._labels)):
                    engine.journal.notice(notice)
                if not len(rows):
                    engine.journal.notice(why_empty(lattice, options, rules))
        return rows

    def _settings(self, lattice: Lattice, options: Options, rules: bool) -> dict[str, str]:
        settings = {"source": self._source.title, "baskets": f"{lattice.source.baskets:,}"}
        given = options.given() | {
            "min_support": lattice.support.share and percent(lattice.support.share),
            "min_count": lattice.support.count,
            "min_confidence": percent(options.min_confidence) if rules else None,
            "min_lift": options.min_lift and f"{float(options.min_lift):g}",
            "significant": options.significant and f"{float(options.significant):g}",
            "counting": lattice.counting,
        }
        for name, value in given.items():
            if name in ("taxonomy", "labels") and not isinstance(value, str):
                value = value if isinstance(value, PathLike) else type(value).__name__
            if value:
                settings[flag(name)] = ", ".join(value) if isinstance(value, tuple) else str(value)
        return settings


def mine(source: Any, **options: Any) -> Result:
    """Mine the frequent itemsets of a source. Keywords mirror the command's options.

    The source is a path, a URL, an open DuckDB or psycopg connection, a SparkSession, a data
    frame, or an iterable of baskets. Use the result in a `with` block, or close it.
    """
    given = Options().updated(options)
    result = Result(open_source(source, given, Journal()), given)
    try:
        with result._engine.working():
            result._read()
            # What --top must mine depends on whether itemsets or rules are asked for.
            if not is_top_k(given):
                result._mined(scope_of(given, rules=_asks_for_rules(given)))
    except BaseException:
        result.close()
        raise
    return result


def sql(
    dialect: str = "duckdb",
    *,
    rules: bool = True,
    single_statement: bool = False,
    levels: int = UNROLLED_LEVELS,
    into: str | None = None,
    **options: Any,
) -> str:
    """The script for a run, written without a connection.

    With no `max_length` it has `levels` levels, and fails if the data needs more.
    """
    given = Options().updated(options)
    if not given.has_support:
        raise InputError("A script cannot choose a support. Give --min-support or --min-count.")
    if not 2 <= levels <= 64:
        raise InputError(f"--levels {levels}: it must be from 2 to 64.")
    if (given.max_length or 0) > 64:
        raise InputError("A script has at most 64 levels. Lower --max-length, or leave it out.")
    engine = offline(dialect, Journal(), inline=single_statement)
    result = Result(Source(engine, "a script"), given, levels)
    rows = result.rules() if rules else result.itemsets()
    if into:
        rows.into(into)
    elif single_statement:
        return engine.complete(rows._ordered()) + "\n"
    return rows.sql


def _asks_for_rules(options: Options) -> bool:
    return not options.given().keys().isdisjoint(option.name for option in options_of(RULES))
