"""Values as people read them."""

import math
import re
from decimal import Decimal
from typing import Any

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """Text that cannot steer a terminal: control characters are spelled out."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def item_list(items: list[Any]) -> str:
    # Quotes keep an item with a comma from reading as two.
    return ", ".join(f'"{text}"' if ", " in text or not text else text for text in map(str, items))


def readable(column: str, value: Any) -> str:
    """A measure, count or amount."""
    if value is None:
        return ""
    if isinstance(value, int):
        return f"{value:,}"
    if column.endswith("value") and column != "p_value":
        return f"{value:,.2f}"
    number = float(value) if isinstance(value, Decimal) else value
    if math.isinf(number):
        return "∞"
    if column.endswith("support"):
        return f"{number:.2%}" if number >= 0.001 else f"{number * 100:.2g}%"
    if "confidence" in column:
        return f"{number:.1%}"
    return f"{number:,.2f}" if abs(number) >= 0.1 else f"{number:.2g}"
