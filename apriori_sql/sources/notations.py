"""The ways in which files write numbers and dates, each as SQL to test and convert a cell."""

from dataclasses import dataclass

from ..ingest import clues
from ..statements import Kind


@dataclass(frozen=True)
class Notation:
    """A way to write values of a type. In `fits` and `value`, `@` is the cell."""

    type: str
    kind: Kind
    fits: str
    value: str
    # Two styles of one type read the same text differently, as with 01/02/2024.
    style: str = ""


def _exact(type: str, kind: Kind) -> Notation:
    """The value is written back as the same text, so no two cells become one."""
    return Notation(type, kind, f"CAST(TRY_CAST(@ AS {type}) AS TEXT) = @", f"CAST(@ AS {type})")


def _numbers(style: str, point: str, group: str) -> list[Notation]:
    whole = rf"[-+]?(0|[1-9]\d{{0,11}}|[1-9]\d{{0,2}}([{group} ]\d{{3}}){{1,3}})"
    plain = f"translate(@, '{point}{group} ', '.')"
    missing = f"lower(@) IN {clues.NO_NUMBER}"
    patterns = {
        "DECIMAL(18, 2)": rf"{whole}([{point}]\d{{1,2}})?",
        "DECIMAL(18, 6)": rf"{whole}([{point}]\d{{1,6}})?",
        "DOUBLE": rf"({whole}([{point}]\d*)?|[-+]?[{point}]\d+)([eE][-+]?\d{{1,2}})?",
    }
    return [
        Notation(
            type,
            "number",
            f"(regexp_full_match(@, '{pattern}') OR {missing})",
            f"CASE WHEN NOT {missing} THEN CAST({plain} AS {type}) END",
            style,
        )
        for type, pattern in patterns.items()
    ]


def _dates(days: list[str], pattern: str) -> list[Notation]:
    times = ["", " %H:%M", " %H:%M:%S", "T%H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"]
    formats = {"DATE": days, "TIMESTAMP": [day + time for day in days for time in times]}
    return [
        Notation(
            type,
            "other",
            f"(regexp_matches(@, '^{pattern}') AND try_strptime(@, {known}) IS NOT NULL)",
            f"CAST(strptime(@, {known}) AS {type})",
            days[0],
        )
        for type, known in formats.items()
    ]


INTEGER = _exact("BIGINT", "integer")
EXACT = [INTEGER, _exact("DATE", "other"), _exact("TIME", "other")]
BOOLEAN = Notation("BOOLEAN", "boolean", "lower(@) IN ('true', 'false')", "CAST(@ AS BOOLEAN)")
POINT, COMMA = _numbers("1,234.5", ".", ","), _numbers("1.234,5", ",", ".")
DATES = [
    *_dates(["%Y/%m/%d", "%Y-%m-%d", "%Y.%m.%d"], r"\d{4}"),
    *_dates(["%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y"], r"\d\d?.\d\d?.\d{4}"),
    *_dates(["%m/%d/%Y", "%m-%d-%Y"], r"\d\d?.\d\d?.\d{4}"),
    *_dates(["%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"], r".{6,}\d{4}"),
]
