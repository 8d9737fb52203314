"""The few rows that the top of the page tells in words."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from math import prod

from .digest import Digest, Entry

MOST = 6
# A lift below this is too near chance to be news.
STRIKING = 1.25


@dataclass(frozen=True)
class Finding:
    entry: Entry
    items: frozenset[str]
    # Those of its segment.
    baskets: int | None
    # How many times as common as by chance, where that can be said.
    lift: float | None

    @property
    def striking(self) -> bool:
        return self.lift is not None and self.lift >= STRIKING


def findings(digest: Digest) -> list[Finding]:
    """They share no item if they can help it, and segments take turns."""
    left = _candidates(digest)
    told: list[Finding] = []
    items: set[str] = set()
    turns: Counter[str | None] = Counter()
    while left and len(told) < MOST:
        best = min(left, key=lambda found: (bool(found.items & items), turns[found.entry.segment]))
        told.append(best)
        items |= best.items
        turns[best.entry.segment] += 1
        left = [found for found in left if _is_news(found.items, best.items, items)]
    return sorted(told, key=lambda found: found.entry.index)


def _is_news(items: Set[str], last: Set[str], told: Set[str]) -> bool:
    """Whether half of the items are yet untold, and they are not much like the last finding's."""
    alike = 2 * len(items & last) >= max(len(items), len(last))
    return not alike and 2 * len(items - told) >= len(items)


def _candidates(digest: Digest) -> list[Finding]:
    """Best first. Rows near chance or below it come only if asked for, or if all are so."""
    supports = {(found.segment, found.item): found.support for found in digest.frequencies}
    every = []
    for entry in digest.entries:
        items = frozenset(item for side in entry.sides for item in side)
        lift = entry.row.get("lift")
        if lift is None and len(items) > 1:
            chance = prod(supports.get((entry.segment, item), 0) for item in items)
            lift = entry.row["support"] / chance if chance else None
        every.append(Finding(entry, items, digest.baskets.get(entry.segment), lift))
    if digest.sort == "lift" and digest.ascending:
        return every
    linked = [found for found in every if found.lift is not None]
    return [found for found in linked if found.striking] or linked or every
