"""A length of time, as --window, --session-gap and --within take it."""

import re
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

# Each unit's spellings, and how many of which SQL unit it is.
_UNITS = {
    "s|secs?|seconds?": (1, "second"),
    "m|mins?|minutes?": (1, "minute"),
    "h|hours?": (1, "hour"),
    "d|days?": (1, "day"),
    "w|weeks?": (7, "day"),
    "mo|months?": (1, "month"),
    "y|years?": (12, "month"),
}
# A century or more, but for seconds: every engine can add these to a date.
_MOST = {"second": 2 * 10**9, "minute": 10**8, "hour": 10**6, "day": 10**5, "month": 12_000}


@dataclass(frozen=True)
class Span:
    amount: Decimal
    # None for a plain number, which suits a --time that is a number.
    unit: str | None = None

    def __str__(self) -> str:
        return f"{self.amount}" + (f" {self.unit}{'s' * (self.amount != 1)}" if self.unit else "")


def span(value: Any) -> Span:
    if isinstance(value, timedelta):
        seconds = f"{value.total_seconds():.6f}".removesuffix(".000000")
        value = f"{seconds}s" if value % timedelta(days=1) else f"{value.days}d"
    text = str(value).strip()
    if re.fullmatch(r"\d{1,18}(\.\d{1,9})?", text, re.ASCII):
        return Span(Decimal(text))
    for spellings, (factor, unit) in _UNITS.items():
        # Elsewhere a capital M is a month, so it is not taken for a minute.
        found = re.fullmatch(rf"(\d{{1,18}}) ?(?!M$)(?i:{spellings})", text, re.ASCII)
        if found and int(found[1]) * factor > _MOST[unit]:
            raise ValueError(f"at most {_MOST[unit]:,} {unit}s")
        if found:
            return Span(Decimal(found[1]) * factor, unit)
    raise ValueError(
        "a whole number with a unit (45s, 30min, 12h, 90d, 2w, 3mo, 1y), "
        "or a plain number if --time is one"
    )
