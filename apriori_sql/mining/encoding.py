"""Turns the source's lines into integers: segments, items and baskets."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from ..engines.base import Engine
from ..engines.parts import in_parts
from ..errors import InputError, listing
from ..options import MAX_BASKETS, percent, ratio
from ..sources.transactions import Transactions
from ..statements import Relation, Select, Table

# A basket of up to this many lines may keep its repeats.
SHORT_BASKET = 32


@dataclass(frozen=True)
class Support:
    """A minimum support. When both parts are given, both must hold."""

    share: Fraction | None = None
    count: int | None = None

    def of(self, baskets: int) -> int:
        return max(ceil((self.share or 0) * baskets), self.count or 1)

    def __str__(self) -> str:
        share = [f"--min-support {percent(self.share)}"] if self.share else []
        return " ".join(share + [f"--min-count {self.count}"] * bool(self.count))


@dataclass(frozen=True)
class Census:
    """The lines with their basket totals. Without --by there is one segment."""

    lines: Transactions
    segments: Table
    baskets: int

    @property
    def engine(self) -> Engine:
        return self.lines.engine

    @property
    def segment(self) -> str | None:
        return "lines.segment" if self.lines.by else None

    @property
    def key(self) -> list[str]:
        """The columns of `lines.rows` that name a basket."""
        return ["segment"] * bool(self.lines.by) + self.lines.tid

    def same_basket(self, other: str) -> str:
        return " AND ".join(f"{other}.{column} = lines.{column}" for column in self.key)


def count_baskets(lines: Transactions, totals: Select | None = None) -> Census:
    """`totals` are those of sql/prepare/segments.sql, if known."""
    engine, dialect = lines.engine, lines.engine.dialect
    totals = totals or dialect.step(
        "prepare/segments", by=lines.by, basket=lines.by + lines.tid, lines=lines.rows
    )
    with engine.counting_in_arrays():
        segments = engine.store("segments", totals)
    if lines.by:
        same = (dialect.same(f"segments.{column}", f"lines.{column}") for column in lines.by)
        rows = dialect.step(
            "source/segmented", lines=lines.rows, segments=segments, same_segment=" AND ".join(same)
        )
        lines = replace(lines, rows=rows)
    baskets = sum(int(n or 0) for (n,) in engine.fetch(dialect.select(segments, "sum(baskets)")))
    if baskets > MAX_BASKETS:
        raise InputError(f"There are over {MAX_BASKETS:,} baskets. Mine a part, with --where.")
    return Census(lines, segments, baskets)


def thresholds(census: Census, support: Support) -> Table:
    """The segments that are mined, each with its minimum count."""
    engine, dialect = census.engine, census.engine.dialect
    sets_aside = bool(census.lines.by) and support.count is None
    kept = engine.store(
        "thresholds",
        dialect.step(
            "prepare/thresholds",
            segments=census.segments,
            **ratio(support.share or Fraction(0)),
            min_count=support.count or 1,
            sets_aside=sets_aside,
        ),
    )
    if sets_aside:
        tiny = dialect.step("prepare/set_aside", by=census.lines.by, all=census.segments, kept=kept)
        if rows := engine.fetch(tiny):
            engine.journal.notice(
                f"Set aside {len(rows):,} segment{'s' * (len(rows) > 1)} where the support comes "
                f"to one basket: {listing(map(segment_name, rows), 40)}. "
                "Add --min-count 1 to mine them too."
            )
    return kept


def segment_name(values: tuple[object, ...]) -> str:
    return " / ".join("NULL" if value is None else str(value) for value in values)


def item_counts(census: Census, required: tuple[str, ...] = ()) -> Select:
    """An upper bound on each item's count, in the baskets that hold a required item."""
    dialect, lines = census.engine.dialect, census.lines.rows
    if required:
        lines = dialect.step(
            "prepare/focus",
            lines=lines,
            is_required=census.lines.among("required.item", required),
            same_basket=census.same_basket("required"),
        )
    return dialect.step(
        "prepare/item_counts",
        lines=lines,
        segment=census.segment or 1,
        item=["segment", "item"] if census.segment else ["item"],
        is_excluded=census.lines.is_excluded,
    )


@dataclass(frozen=True)
class CodedBaskets:
    engine: Engine
    segments: Table
    items: Table
    stored: Table  # the table behind `baskets`
    baskets: Relation  # (basket, items)

    @property
    def shared(self) -> Relation:
        """The baskets, for a step that does much work on each."""
        select, arms = self.engine.dialect.select, self.engine.arms(self.stored.rows or 0)
        if arms == 1:
            return self.baskets
        return in_parts(arms, lambda part: select(self.baskets, where=part.share("basket")))

    @property
    def transactions(self) -> Select:
        return self.within(None)

    def within(self, condition: str | None) -> Select:
        """(basket, item) of the baskets that meet the condition."""
        dialect, baskets = self.engine.dialect, self.shared
        baskets = dialect.select(baskets, where=condition) if condition else baskets
        return dialect.step("prepare/transactions", baskets=baskets)


def number_items(census: Census, counts: Relation, segments: Table) -> Table:
    # An example of a few baskets goes by name, so that its levels are those of a textbook.
    by_count = not 0 < census.baskets <= 20
    step = census.engine.dialect.step
    items = step("prepare/items", counts=counts, segments=segments, rarest_first=by_count)
    return census.engine.store("items", items)


def encode(census: Census, counts: Relation, segments: Table) -> CodedBaskets:
    engine, step = census.engine, census.engine.dialect.step
    numbers = number_items(census, counts, segments)
    baskets = step(
        "prepare/baskets",
        lines=census.lines.rows,
        items=numbers,
        short=SHORT_BASKET,
        segment=census.segment,
        basket=[f"lines.{column}" for column in census.key],
    )
    return CodedBaskets(engine, segments, numbers, *engine.store_numbered("baskets", baskets))
