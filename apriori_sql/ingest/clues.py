"""What names and cells suggest about a column."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from .grid import Sample

YES = ("1", "true", "yes", "t", "y", "x", "✓", "wahr", "ja", "vrai", "oui")
NO = ("0", "false", "no", "f", "n", "?", "-", "falsch", "nein", "faux", "non")
# What stands for a missing value among numbers. Among words, NA may be North America.
NO_NUMBER = ("?", "-", "na", "n/a", "#n/a", "nan", "null", "none")

_BASKET = r"t|tx|txn|trans|transaction|order|invoice|basket|cart|receipt|bill|session|ticket"
_OWNER = r"customer|user|member|row|index|record|case"
_ITEM = r"item|product|article|good|sku|stock|itemset"
_KEY = r"id|no|nr|num|number|key"
_OTHER = r"child|parent|name|label|category|type|date|quantity|price|antecedent|consequent"


def _is_named(pattern: str, name: str) -> bool:
    return bool(re.fullmatch(pattern, re.sub(r"[\W_]", "", name.lower())))


def names_basket(name: str) -> bool:
    return len(name) > 1 and _is_named(f"({_BASKET})({_KEY})?|id({_BASKET})", name)


def names_item(name: str) -> bool:
    return _is_named(f"({_ITEM})s?({_KEY}|code|name|description|list)?|description", name)


def names_list(name: str) -> bool:
    return _is_named(rf"\w*({_ITEM}|tag|keyword)(s|list|set)|basket|cart", name)


def are_positions(names: Sequence[str]) -> bool:
    """Whether names are 0, 1, 2 as pandas makes them up, perhaps after one for the index."""
    counted = list(names if names[0] == "0" else names[1:])
    return len(counted) > 2 and counted == [str(place) for place in range(len(counted))]


def names_id(name: str) -> bool:
    return not names_item(name) and (
        names_basket(name)
        or _is_named(f"id|unnamed0|indexlevel0|column0|({_OWNER})({_KEY})?", name)
        or bool(re.search(r"[ _.-](?i:id)$|[a-z](Id|ID)$", name))
    )


def item_slots(names: Iterable[str]) -> list[str]:
    """The names like `Item 1`, `Item 2`, if there are several."""
    slots = [name for name in names if _is_named(rf"({_ITEM})s?\d+", name)]
    return slots if len(slots) > 1 else []


def is_common_name(name: str) -> bool:
    return names_id(name) or names_item(name) or _is_named(rf"({_OTHER})s?|({_ITEM})\d+", name)


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?", cell))


def has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def is_code(cell: str) -> bool:
    """A number, a date or an id, rather than a name with a size in it."""
    return has_digit(cell) and (" " not in cell or not re.search(r"[^\W\d]{4}", cell))


def are_flags(cells: Iterable[str]) -> bool:
    """Whether cells say only yes and no. Items named x and y do not."""
    words = {cell.lower().removesuffix(".0") for cell in set(cells)} - {"", "nan"}
    return words <= {*YES, *NO} and len(words & {"t", "x", "y"}) < 2


def column(rows: Sample, place: int) -> list[str]:
    """The filled cells of a column."""
    return [row[place] for row in rows if place < len(row) and row[place]]


def filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def usual(widths: Iterable[int]) -> tuple[int, float]:
    """The commonest width, the larger on a tie, and the share of rows that have it."""
    counts = Counter(widths)
    width = max(counts, key=lambda width: (counts[width], width), default=0)
    return width, counts[width] / (counts.total() or 1)


def is_ragged(rows: Sample) -> bool:
    return bool(rows) and usual(map(filled, rows))[1] < 0.9


def list_separator(cells: Sequence[str]) -> str | None:
    """What separates items, if the cells look like lists of them. "[" stands for `[a, b]`."""
    if cells and all(cell[0] + cell[-1] in ("[]", "{}") for cell in cells):
        return "["
    counts = {mark: sum(mark in cell for cell in cells) for mark in "|;,\t\n"}
    best = max(counts, key=lambda mark: counts[mark])
    return best if counts[best] > len(cells) / 4 else None


def are_amounts(cells: Iterable[str]) -> bool:
    """Whether cells say only yes, no or how many."""
    return are_flags(cell for cell in set(cells) if not is_number(cell))
