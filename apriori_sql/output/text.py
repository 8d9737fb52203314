"""Values as people read them."""

import json
import math
import re
from decimal import Decimal
from typing import Any

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_AMBIGUOUS = re.compile(r',|^["\[\s]|\s$|^$')


def harmless(text: str) -> str:
    """Text that cannot steer a terminal: control characters are spelled out."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def named(value: Any) -> str:
    """An item, a list of items, a segment or a tid."""
    return item_list(value) if isinstance(value, list) else "NULL" if value is None else str(value)


def counted(number: int, plural: str) -> str:
    return f"{number:,} {plural.removesuffix('s') if number == 1 else plural}"


def is_amount(column: str) -> bool:
    return column.endswith("value") and column not in ("p_value", "added_value")


def is_rate(column: str) -> bool:
    return "confidence" in column or column.startswith("hit_rate")


def item_list(items: list[Any]) -> str:
    """Items between commas, each in JSON's quotes if it could otherwise be misread."""
    texts = (str(item).lower() if isinstance(item, bool) else str(item) for item in items)
    return ", ".join(
        json.dumps(text, ensure_ascii=False) if _AMBIGUOUS.search(text) else text for text in texts
    )


def readable(column: str, value: Any) -> str:
    """A measure, count or amount."""
    if value is None:
        return ""
    if isinstance(value, int):
        return f"{value:,}"
    if is_amount(column):
        return f"{value:,.2f}"
    number = float(value) if isinstance(value, Decimal) else value
    if math.isinf(number):
        return "∞"
    if column.endswith("support"):
        return f"{number:.2%}" if number >= 0.001 else f"{number * 100:.2g}%"
    if is_rate(column):
        return f"{number:.1%}"
    if column == "difference":
        return f"{number:+.2%}"
    return f"{number:,.2f}" if abs(number) >= 0.1 else f"{number:.2g}"
