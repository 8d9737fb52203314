"""Reads the values of options. A ValueError says what the value must be."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Self

# Thresholds are compared in 64-bit whole numbers, which this many baskets cannot overflow.
MAX_BASKETS = 2**31 - 1
MAX_ITEMSETS = 10_000_000


def texts(value: Any) -> tuple[str, ...]:
    values = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    return tuple(dict.fromkeys(str(v).lower() if isinstance(v, bool) else str(v) for v in values))


def basket(value: Any) -> tuple[str, ...]:
    if not (items := texts(value)):
        raise ValueError("at least one item, and this basket is empty")
    return items


def names(value: Any) -> tuple[str, ...]:
    return tuple(part.strip().lower() for text in texts(value) for part in text.split(","))


def whole(value: Any) -> int:
    if not re.fullmatch(r"\d{1,18}", str(value).strip()) or int(value) < 1:
        raise ValueError("a whole number of 1 or more")
    return int(value)


def _number(value: Any) -> Fraction:
    text = str(value).strip()
    try:
        if re.search(r"[eE][-+]?\d{3}", text):
            raise ValueError(text)
        number = Fraction(text.removesuffix("%").strip()) / (100 if text.endswith("%") else 1)
    except ValueError, ZeroDivisionError:
        raise ValueError("a number such as 0.01, 1% or 3/7") from None
    # The float 5 / 6 means five sixths, though it is a shade more.
    simple = number.limit_denominator(10**7)
    return simple if isinstance(value, float) and float(simple) == value else number


def share(value: Any) -> Fraction:
    number = _number(value)
    if not 0 <= number <= 1:
        hint = f" (for {number} percent, write {number}%)" if 1 < number <= 100 else ""
        raise ValueError(f"between 0 and 1{hint}")
    return number


def positive_share(value: Any) -> Fraction:
    if _number(value) == 0:
        raise ValueError("above 0")
    return share(value)


def support(value: Any) -> Fraction:
    _number(value)
    try:
        return positive_share(value)
    except ValueError as error:
        raise ValueError(f"{error}; --min-count takes a number of baskets") from None


def lift(value: Any) -> Fraction:
    number = _number(value)
    if number < 0 or max(number.numerator, number.denominator) >= 10**18:
        raise ValueError("0 or more, with at most 17 digits")
    return number


def size(value: Any) -> str:
    if not re.fullmatch(r"(?i)\d+(\.\d+)? ?[KMGT]i?B", str(value).strip()):
        raise ValueError("a size such as 500MB or 4GB")
    return str(value).strip()


def boolean(value: Any) -> bool:
    if value not in (True, False):
        raise ValueError("True or False")
    return bool(value)


def as_given(value: Any) -> Any:
    return value


def name(value: Any) -> str:
    if not str(value).strip():
        raise ValueError("a name")
    return str(value)


class Sort(str):
    """A column's name, read from NAME, NAME:asc or NAME:desc."""

    # None for the column's own best order.
    ascending: bool | None

    def __new__(cls, value: Any) -> Self:
        given = re.fullmatch(r"(?is)(.*?)(?::(asc|desc))?", str(value))
        assert given
        sort = super().__new__(cls, name(given[1]))
        sort.ascending = given[2].lower() == "asc" if given[2] else None
        return sort

    @property
    def as_typed(self) -> str:
        return self + {None: "", True: ":asc", False: ":desc"}[self.ascending]


def delimiter(value: Any) -> str:
    # A tab is hard to type.
    return {"\\t": "\t", "tab": "\t", "space": " "}.get(str(value).lower(), str(value))


class Parameter(Fraction):
    """A share that is known only when the SQL runs, in billionths."""

    sql: str


def ratio(share: Fraction) -> dict[str, int | str]:
    """The least fraction at or above `share` whose terms are small enough for SQL.

    No count over a total of at most MAX_BASKETS lies between the two, so they select alike.
    """
    if isinstance(share, Parameter):
        return {"numerator": share.sql, "denominator": 10**9}
    near = share.limit_denominator(MAX_BASKETS)
    numerator, denominator = near.numerator, near.denominator
    if near < share:
        # Step to the next term of the Farey sequence.
        first = -pow(numerator, -1, denominator) % denominator
        following = first + (MAX_BASKETS - first) // denominator * denominator
        numerator, denominator = (numerator * following + 1) // denominator, following
    return {"numerator": numerator, "denominator": denominator}


def percent(share: Fraction | float) -> str:
    return f"{float(share) * 100:.4g}%"
