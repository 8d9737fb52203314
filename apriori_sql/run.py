"""One run of any command: its source, lines, labels and taxonomy, and what was mined."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from glob import glob
from pathlib import Path
from typing import Any, Self

from .errors import InputError, without_passwords
from .journal import Journal, Statement
from .mining.encoding import Support
from .mining.lattice import Lattice, Scope
from .mining.miner import Miner
from .options import Execution, Group, Mining, Question, Reading, flag, percent
from .options.cache import Caching
from .options.mining import Expectation
from .options.spans import Span
from .options.values import Sort
from .replay import guided, pin
from .selection.empty import unknown_items, unused_labels, why_empty
from .selection.itemsets import dictionary, select_itemsets
from .selection.question import columns_for, is_top_k, scope_of
from .selection.ranking import Selection
from .selection.rules import select_rules
from .selection.top import most_frequent
from .selection.workable import workable
from .sources.hierarchy import apply_taxonomy
from .sources.opening import open_source
from .sources.source import Source
from .sources.succession import paired
from .sources.target import check_target
from .sources.transactions import Transactions
from .statements import Relation, Select, Table
lazy from .caching.cache import Cache


@dataclass(frozen=True)
class Answer:
    """A command's rows, and how they came about."""

    selection: Selection
    baskets: int
    # As text that is safe to show.
    settings: dict[str, str]
    # For mined rows: where a report finds each item's name and frequency.
    lattice: Lattice | None = None
    dictionary: Select | None = None
    # For an empty page: options that do give rows. It mines again, so it is called only then.
    advice: Callable[[], list[str]] = list


class Run:
    def __init__(self, source: Source, options: Group, unrolled: int | None = None) -> None:
        """`options` are the command's. `unrolled` is how many levels a script has."""
        self.source, self.engine, self.journal = source, source.engine, source.engine.journal
        self.options, self.reading = options, Reading.of(options)
        self._unrolled, self._epoch = unrolled, self.engine.epoch
        # The support that was chosen for want of one, and the lattice that questions may reuse.
        self._chosen: Support | None = None
        self._kept: Lattice | None = None
        # The lattice behind the last answer.
        self.latest: Lattice | None = None
        self._working = False

    @cached_property
    def cache(self) -> Cache | None:
        name = Caching.of(self.options).cache
        return None if name is None else Cache(self.source, name, self.options)

    @classmethod
    def open(cls, given: Any, options: Group, journal: Journal, writable: bool = False) -> Self:
        reading, execution = Reading.of(options), Execution.of(options)
        writable = writable or Caching.of(options).cache is not None
        return cls(open_source(given, reading, execution, journal, writable), options)

    def close(self) -> None:
        self.engine.close()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Brackets each use. If the engine has lost its work tables, they are made again."""
        with self.engine.working():
            if self._epoch != self.engine.epoch:
                self._epoch, self._kept = self.engine.epoch, None
                for name in ("lines", "transactions"):
                    vars(self).pop(name, None)
            cache, nested, self._working = self.cache, self._working, True
            try:
                yield
            finally:
                self._working = nested
            if cache and not nested:
                # Last, because the commit may cost the work tables.
                cache.table.save()

    def publishing(self) -> AbstractContextManager[None]:
        """Brackets the writing of a result."""
        return self.cache.table.saved_along() if self.cache else nullcontext()

    # What is read

    @cached_property
    def lines(self) -> Transactions:
        """As the source gives them."""
        self.journal.begin("Read the source")
        lines = self.source.transactions(self.reading)
        # The miner reads them within one snapshot. Any other command needs a copy that stays.
        if self.engine.is_steady or self._mines or isinstance(lines.rows, Table):
            return lines
        return replace(
            lines, rows=self.engine.store("lines", self.engine.dialect.select(lines.rows))
        )

    @property
    def _mines(self) -> bool:
        return isinstance(self.options, Mining)

    @cached_property
    def transactions(self) -> Transactions:
        """The lines with their categories and exclusions, and with --next in pairs of baskets."""
        lines = paired(apply_taxonomy(self.source, self.lines, self.reading), self.reading)
        # A cache takes its own fingerprint.
        if not (self.cache and self.cache.open()):
            pin(self.engine, lines.rows, [*lines.tid, *lines.by, "item"])
        return lines

    @property
    def labels(self) -> Relation | None:
        return self.transactions.naming.labels

    def input_files(self) -> list[Path]:
        """Every file that the run may read, which no output may overwrite."""
        given = map(self.options.given().get, ("taxonomy", "labels", "rules", "config"))
        named = [name for name in given if isinstance(name, str | os.PathLike)]
        for sql in filter(None, (self.reading.query, *self.reading.where)):
            named += self.engine.dialect.quoted(sql)
        patterns = (os.path.expanduser(name) for name in named)
        return [*self.source.paths, *(Path(path) for p in patterns for path in (p, *glob(p)))]

    def check_target(self, table: str, replacing: bool) -> None:
        if replacing and self._mines and self.source.database:
            # The engine knows what these read, and a refusal should not wait for the mining.
            _ = self.transactions
        if self.cache:
            self.cache.table.check_apart(table)
        check_target(self.source.database, table, replacing)

    # What is mined

    def miner(self, lines: Transactions | None = None) -> Miner:
        return Miner(lines or self.transactions, Mining.of(self.options), self._unrolled)

    def lattice(self, scope: Scope, support: Support | None) -> Lattice:
        """At least the itemsets of the scope. With no support, one is chosen, once."""
        support = support or self._chosen
        kept = self._kept
        if kept and kept.scope.covers(scope) and support and (part := kept.at(support)):
            self.latest = part
        elif support:
            miner = self.cache.serving(self.miner(), self.lines) if self.cache else self.miner()
            self.latest = self._kept = miner.within_budget(scope, support)
        else:
            self.latest = self._kept = self.miner().at_useful_support(scope)
            self._chosen = self._kept.support
        return self.latest

    def lattice_for(self, kind: str, question: Question) -> Lattice:
        support = (
            Support(question.min_support, question.min_count) if question.has_support else None
        )
        return self.lattice(scope_of(question, kind == "rules", self.reading), support)

    def select(self, kind: str, question: Question) -> tuple[Lattice, Selection]:
        """The "itemsets" or "rules" that the question asks for."""
        rules, lines = kind == "rules", self.transactions
        # A mistyped measure should not have to wait for the mining.
        columns_for(kind, lines, question)

        def select(lattice: Lattice) -> Selection:
            self.latest = lattice
            return (select_rules if rules else select_itemsets)(lattice, question)

        if is_top_k(question):
            scope = scope_of(question, rules, self.reading)
            return most_frequent(self.miner(), question, scope, rules, select)
        lattice = self.lattice_for(kind, question)
        return lattice, select(lattice)

    # What is said of it

    def mined(self, kind: str, question: Question) -> Answer:
        lattice, selection = self.select(kind, question)
        self._check_baskets(lattice.census.baskets)
        rules, labelled = kind == "rules", self.reading.labels is not None
        for notice in (
            unknown_items(self.transactions, self.lines, question),
            labelled and unused_labels(lattice),
            not self.engine.size(selection.counted) and why_empty(lattice, question, rules),
        ):
            if notice:
                self.journal.notice(notice)
        settled = dict.fromkeys(Question.options()) | question.given()
        settled |= {
            "min_support": lattice.support.share and percent(lattice.support.share),
            "min_count": lattice.support.count,
            "min_confidence": percent(question.min_confidence) if rules else None,
            "counting": lattice.counting,
        }
        return replace(
            self.answer(selection, lattice.census.baskets, question),
            settings=self.settings(lattice.census.baskets, settled),
            lattice=lattice,
            dictionary=dictionary(lattice),
            advice=partial(workable, self.miner(), lattice.scope, kind, question),
        )

    def answer(self, selection: Selection, baskets: int, question: Group | None = None) -> Answer:
        """Refuses rows that must not take the place of good ones."""
        self._check_baskets(baskets)
        least = Expectation.of(question or self.options).min_rows
        if least and (found := self.engine.size(selection.counted)) < least:
            raise InputError(
                f"The result has {found:,} row{'s' * (found != 1)}, and --min-rows is {least:,}. "
                "Nothing was written. Check the source, or lower the thresholds."
            )
        return Answer(selection, baskets, self.settings(baskets, {}))

    def _check_baskets(self, baskets: int) -> None:
        if not baskets:
            narrowing = ("where", "within", "next", "max_basket_size")
            given = [flag(name) for name in narrowing if name in self.reading.given()]
            cause = f"nothing passes {' and '.join(given)}" if given else "no row has a tid"
            raise InputError(
                f"There are no baskets: {cause} in {self.source.title}. Nothing was written. "
                "Check that the source is loaded."
            )

    def script(self, statements: list[Statement], kind: str, settings: Mapping[str, str]) -> str:
        """The statements with a guide, as a script that replays."""
        question = f"This script finds the {kind} of {self.reading.table or self.source.title}."
        return guided(self.engine.script(statements), question, settings, self.engine.prefix)

    def settings(self, baskets: int, settled: dict[str, Any]) -> dict[str, str]:
        """The options as text. `settled` has what the run made of some."""
        given = (self.options.given() | settled).items()
        return {"source": self.source.title, "baskets": f"{baskets:,}"} | {
            flag(name): without_passwords(text)
            for name, value in given
            if name != "source" and (text := _text(value))
        }


def _text(value: Any) -> str:
    match value:
        case None | False:
            return ""
        case Sort():
            return value.as_typed
        case Fraction():
            return f"{float(value):g}"
        case tuple() if all(isinstance(each, str) for each in value):
            return ", ".join(value)
        case str() | int() | os.PathLike() | Span():
            return str(value)
    return type(value).__name__
