"""The forms of cells, and familiar names of columns. A name alone never decides a reading."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

YES = ("1", "true", "yes", "t", "y", "x", "✓", "wahr", "ja", "vrai", "oui")
NO = ("0", "false", "no", "f", "n", "?", "-", "falsch", "nein", "faux", "non")
# What stands for a missing value among numbers. Among words, NA may be North America.
NO_NUMBER = ("?", "-", "na", "n/a", "#n/a", "nan", "null", "none")
TOTAL = (
    "(grand |sub-?)?totals?:?|all|summe|sum|gesamt(ergebnis|summe)?|total g[eé](n[eé])?ral"
    "|totale( complessivo)?|(eind)?totaal|итого|合计|总计"
)
SUBTOTAL = "(sub-?)?total .+|.+ total"

# A cell in lower case has the first form that it matches. Python and every engine read these.
FORMS = {
    "cross": "^x$",
    "yes": f"^({'|'.join(YES)}|1[.]0+)$",
    "no": f"^({'|'.join(map(re.escape, (*NO, *NO_NUMBER)))}|0[.]0+)$",
    "number": "^[-+]?[0-9]*[.]?[0-9]+(e[-+]?[0-9]+)?$",
    "number or list": "^[-+]?[0-9.]+,[0-9]+$",
    "[": r"^(\[.*\]|\{.*\}|\('.*\)|set\(\))$",
    **{mark: f"[{mark}]" for mark in "|;,\t\n"},
    "code": "^([^ ]*[0-9][^ ]*|[0-9][-0-9/.:+ apm]*)$",
    "word": "",
}
FLAGS = {"yes", "no"}
NUMBERS = {"number", "number or list"}
AMOUNTS = {*FLAGS, *NUMBERS, "cross"}

_BASKET = r"t|tx|txn|trans|transaction|order|invoice|basket|cart|receipt|bill|session|ticket"
_OWNER = r"customer|user|member|row|index|record|case"
_ITEM = r"item|product|article|good|sku|stock|itemset"
_KEY = r"id|no|nr|num|number|key"
_MEASURE = r"\w*(date|time|quantity|qty|price|amount)"
_OTHER = f"child|parent|code|name|label|category|types?|antecedent|consequent|{_MEASURE}"


@lru_cache(1 << 14)
def form(cell: str) -> str:
    return next(name for name, pattern in FORMS.items() if re.search(pattern, cell.lower()))


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?", cell))


def is_code(cell: str) -> bool:
    """A number, a date or an id, rather than a name with a size in it."""
    return is_number(cell) or form(cell) == "code"


def are_flags(forms: Iterable[str]) -> bool:
    """Whether cells of these forms say only yes and no. Items named x and y do not."""
    return set(forms) - {"no"} in ({"yes"}, {"cross"}, set())


def is_total(label: str) -> bool:
    return bool(re.fullmatch(TOTAL, label.lower()))


def are_positions(names: Sequence[str]) -> bool:
    """Whether names are 0, 1, 2 as pandas makes them up."""
    return len(names) > 1 and list(names) == [str(place) for place in range(len(names))]


def count_up(names: Sequence[str]) -> bool:
    """Whether names are only numbered, as V1, V2, V3 are."""
    numbers = [name.removeprefix(names[0][:-1]) for name in names]
    return len(names) > 1 and (are_positions(numbers) or are_positions(["0", *numbers]))


def item_slots(names: Iterable[str]) -> list[str]:
    """The names like `Item 1`, `Item 2`, if there are several."""
    slots = [name for name in names if _is_named(rf"({_ITEM})s?\d+", name)]
    return slots if len(slots) > 1 else []


def names_basket(name: str) -> bool:
    return len(name) > 1 and _is_named(f"({_BASKET})({_KEY})?|id({_BASKET})", name)


def names_item(name: str) -> bool:
    pattern = f"(line)?({_ITEM})s?({_KEY}|code|name|title|description|list|sku)?|description"
    return _is_named(pattern, name)


def names_list(name: str) -> bool:
    return _is_named(rf"\w*({_ITEM}|tag|keyword)(s|list|set)|basket|cart", name)


def names_measure(name: str) -> bool:
    return _is_named(_MEASURE, name)


def is_index(name: str) -> bool:
    """Whether the name was made up for a column that had none."""
    return _is_named("1|unnamed0|indexlevel0|column0", name)


def names_id(name: str) -> bool:
    return not names_item(name) and (
        names_basket(name)
        or (is_index(name) and name != "1")
        or _is_named(f"id|rowlabels|({_OWNER})({_KEY})?", name)
        or bool(re.search(r"[ _.-](?i:id)$|[a-z](Id|ID)$", name))
    )


def is_familiar(name: str) -> bool:
    return names_id(name) or names_item(name) or _is_named(_OTHER, name)


def _is_named(pattern: str, name: str) -> bool:
    return bool(re.fullmatch(pattern, re.sub(r"[\W_]", "", name.lower())))
