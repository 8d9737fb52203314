"""Turns the source's lines into integers: segments, items and baskets."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from ..engines.base import Engine
from ..errors import InputError, listing
from ..options import MAX_BASKETS, Options, percent, ratio
from ..sources.lines import Lines
from ..statements.relations import Relation, Select, Table

# A basket of up to this many lines may keep its repeats.
SHORT_BASKET = 32


@dataclass(frozen=True)
class Data:
    """What is mined: the lines, on an engine."""

    engine: Engine
    lines: Lines
    # Pairs of (child, ancestor), with --taxonomy.
    ancestors: Relation | None = None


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
class Segmented:
    """The lines with their basket totals. Without --by there is one segment."""

    engine: Engine
    lines: Lines
    segments: Table
    baskets: int

    @property
    def segment(self) -> str | None:
        return "lines.segment" if self.lines.by else None

    @property
    def key(self) -> list[str]:
        """The columns of `lines.rows` that name a basket."""
        return ["segment"] * bool(self.lines.by) + self.lines.tid

    def same_basket(self, other: str) -> str:
        return " AND ".join(f"{other}.{column} = lines.{column}" for column in self.key)


def count_baskets(data: Data) -> Segmented:
    engine, lines, dialect = data.engine, data.lines, data.engine.dialect
    totals = dialect.step(
        "prepare/segments", by=lines.by, basket=lines.by + lines.tid, lines=lines.rows
    )
    segments = engine.store("segments", totals, key_bits=26)
    if lines.by:
        same = (dialect.same(f"segments.{column}", f"lines.{column}") for column in lines.by)
        rows = dialect.step(
            "source/segmented", lines=lines.rows, segments=segments, same_segment=" AND ".join(same)
        )
        lines = replace(lines, rows=rows)
    answer = engine.fetch(dialect.select(segments, "sum(baskets)")) if engine.connected else [(0,)]
    baskets = int(answer[0][0] or 0)
    if baskets > MAX_BASKETS:
        raise InputError(f"There are over {MAX_BASKETS:,} baskets. Mine a part, with --where.")
    return Segmented(engine, lines, segments, baskets)


def thresholds(source: Segmented, support: Support) -> Table:
    """The segments that are mined, each with its minimum count."""
    engine, dialect = source.engine, source.engine.dialect
    sets_aside = bool(source.lines.by) and support.count is None
    kept = engine.store(
        "thresholds",
        dialect.step(
            "prepare/thresholds",
            segments=source.segments,
            **ratio(support.share or Fraction(0)),
            min_count=support.count or 1,
            smallest=2 if sets_aside else None,
        ),
    )
    if sets_aside and engine.connected:
        tiny = dialect.step("prepare/set_aside", by=source.lines.by, all=source.segments, kept=kept)
        if rows := engine.fetch(tiny):
            engine.journal.notice(
                f"Set aside {len(rows):,} segment{'s' * (len(rows) > 1)} where the support comes "
                f"to one basket: {listing(map(segment_name, rows), 40)}. "
                "Add --min-count 1 to mine them too."
            )
    return kept


def segment_name(values: tuple[object, ...]) -> str:
    return " / ".join("NULL" if value is None else str(value) for value in values)


def item_counts(source: Segmented, options: Options, required: tuple[str, ...]) -> Select:
    """An upper bound on each item's count, in the baskets that hold a required item."""
    dialect, lines = source.engine.dialect, source.lines.rows
    if required:
        lines = dialect.step(
            "prepare/focus",
            lines=lines,
            is_required=source.lines.among(dialect, "required.item", required),
            same_basket=source.same_basket("required"),
        )
    return dialect.step(
        "prepare/item_counts",
        lines=lines,
        segment=source.segment or 1,
        item=["segment", "item"] if source.segment else ["item"],
        is_excluded=source.lines.among(dialect, "item", options.exclude),
    )


@dataclass(frozen=True)
class Encoded:
    engine: Engine
    segments: Table
    items: Table
    stored: Table  # the table behind `baskets`
    baskets: Relation  # (basket, items)

    @property
    def is_small(self) -> bool:
        """Whether the engine needs telling to share the baskets among its threads."""
        return (self.stored.rows or 0) < 250_000

    @property
    def transactions(self) -> Select:
        return self.engine.dialect.step("prepare/transactions", baskets=self.baskets)


def encode(source: Segmented, counts: Relation, segments: Table) -> Encoded:
    engine, step = source.engine, source.engine.dialect.step
    items = step("prepare/items", counts=counts, segments=segments)
    numbers = engine.store("items", items, key_bits=18)
    baskets = step(
        "prepare/baskets",
        lines=source.lines.rows,
        items=numbers,
        short=SHORT_BASKET,
        segment=source.segment,
        basket=[f"lines.{column}" for column in source.key],
    )
    return Encoded(engine, segments, numbers, *numbered(engine, "baskets", baskets))


def numbered(engine: Engine, label: str, rows: Select) -> tuple[Table, Relation]:
    """Store rows, and give them with a `basket` number that has few gaps."""
    if engine.traits.row_id and not engine.inline:
        table = engine.store(label, rows)
        return table, Table(f"(SELECT {engine.traits.row_id} AS basket, * FROM {table.name})")
    table = engine.store(label, engine.dialect.step("prepare/numbered", baskets=rows))
    return table, table
