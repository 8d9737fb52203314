"""The normalized relation that the miner reads, whatever the source was."""

from dataclasses import dataclass, field
from typing import Literal

from ..engines.base import Engine
from ..statements import Kind, Relation, Table
from .naming import Naming

type TimeKind = Literal["date", "timestamp", "number"]


@dataclass(frozen=True)
class Window:
    """What --window chose from: it kept the lines of `history` whose `time > start`."""

    # Before any taxonomy. If the source is a plain table, this reads it in place.
    history: Relation
    # A scalar subquery. It is NULL if no line has a time.
    start: str


@dataclass(frozen=True)
class Transactions:
    """Rows of `tid_1`.., `item`, `by_1`.. and, with their options, `value`, `time` and `customer`.

    No tid is NULL. A NULL item is no item, but its basket counts. Items may repeat in a basket.
    Text compares by its bytes. Reading `rows` twice gives the same rows.
    """

    engine: Engine
    rows: Relation
    tid_names: tuple[str, ...]
    item_kind: Kind
    by_names: tuple[str, ...] = ()
    has_value: bool = False
    # The source's rows that were left out for want of a tid. Not stored: counting them is a scan.
    without_tid: Relation | None = None
    # Whether `rows` also has `label`, the item's name, because --labels names a column.
    has_label: bool = False
    # Likewise `parent`, because --taxonomy names a column.
    has_parent: bool = False
    # Whether the tids only number the source's rows, and so name nothing outside this run.
    numbered: bool = False
    # The source's name for the item column.
    item_name: str = "item"
    # Pairs of (child, ancestor), with --taxonomy. With --value too, `rows` then has `origin`.
    ancestors: Relation | None = None
    # Items that are not to be counted.
    excluded: tuple[str, ...] = ()
    # The items' labels and spelling, once hierarchy.py has read the lookups.
    naming: Naming = field(default_factory=Naming)
    # Set if `rows` has `time`, which may be NULL and may differ within a basket. A script cannot
    # see the column, and takes it for a timestamp unless a span is a plain number.
    time_kind: TimeKind | None = None
    # Set if `rows` are the lines in a --window, less any oversized baskets.
    window: Window | None = None
    # Set if `rows` has `customer`, which may be NULL.
    customer_name: str | None = None
    # With --next, each basket is a pair of baskets, and `item` is a code that also tells which of
    # the two it is in. These are the rows of (code, item, is_next).
    codes: Table | None = None

    @property
    def tid(self) -> list[str]:
        return numbered_names("tid", len(self.tid_names))

    @property
    def by(self) -> list[str]:
        return numbered_names("by", len(self.by_names))

    def among(self, column: str, items: tuple[str, ...]) -> str | None:
        """The condition that a column holds one of the items that the user has named."""
        named = self.naming.among(self.engine.dialect, "item" if self.codes else column, items)
        if self.codes and named:
            return f"{column} IN (SELECT code FROM {self.codes.name} WHERE {named})"
        return named

    def plain(self, items: Relation) -> Relation:
        """Rows of (id, segment, item), with the user's own item in place of any code."""
        if not self.codes:
            return items
        kept = "coded.id, coded.segment"
        return self.engine.dialect.step("forming/decoded", kept=kept, coded=items, codes=self.codes)

    @property
    def is_excluded(self) -> str | None:
        return self.among("item", self.excluded)

    @property
    def others(self) -> list[str]:
        """Every column but `item`."""
        optional = {"value": self.has_value, "time": self.time_kind, "customer": self.customer_name}
        return [*self.tid, *self.by, *(name for name, held in optional.items() if held)]

    def same(self, key: list[str], other: str) -> str:
        """That `lines` and another relation agree on these columns. Only a segment may be NULL."""
        same = self.engine.dialect.same
        pairs = ((name in self.by, f"{other}.{name}", f"lines.{name}") for name in key)
        return " AND ".join(same(a, b) if nullable else f"{a} = {b}" for nullable, a, b in pairs)


def numbered_names(name: str, count: int) -> list[str]:
    return [f"{name}_{place}" for place in range(1, count + 1)]
