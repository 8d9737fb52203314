"""The ways in which files write numbers and dates, each as SQL to test and convert a cell."""

from collections.abc import Callable
from dataclasses import dataclass

from ..ingest import vocabulary
from ..statements import Kind


@dataclass(frozen=True)
class Notation:
    """A way to write values of a type."""

    type: str
    kind: Kind
    # From the SQL of a cell: whether it is written so, and its value.
    fits: Callable[[str], str]
    value: Callable[[str], str]
    # Two styles of one type read the same text differently, as with 01/02/2024.
    style: str = ""


def _exact(type: str, kind: Kind) -> Notation:
    """The value is written back as the same text, so no two cells become one."""
    return Notation(
        type, kind, lambda c: f"CAST(TRY_CAST({c} AS {type}) AS TEXT) = {c}", _cast(type)
    )


def _cast(type: str) -> Callable[[str], str]:
    return lambda cell: f"CAST({cell} AS {type})"


def _numbers(style: str, point: str, group: str) -> list[Notation]:
    whole = rf"[-+]?(0|[1-9]\d{{0,11}}|[1-9]\d{{0,2}}([{group} ]\d{{3}}){{1,3}})"
    missing, marks = f"IN {vocabulary.NO_NUMBER}", f"'{point}{group} ', '.'"

    def notation(type: str, pattern: str) -> Notation:
        return Notation(
            type,
            "number",
            lambda c: f"(regexp_full_match({c}, '{pattern}') OR lower({c}) {missing})",
            lambda c: (
                f"CASE WHEN lower({c}) NOT {missing} THEN translate({c}, {marks})::{type} END"
            ),
            style,
        )

    return [
        notation("DECIMAL(18, 2)", rf"{whole}([{point}]\d{{1,2}})?"),
        notation("DECIMAL(18, 6)", rf"{whole}([{point}]\d{{1,6}})?"),
        notation("DOUBLE", rf"({whole}([{point}]\d*)?|[-+]?[{point}]\d+)([eE][-+]?\d{{1,2}})?"),
    ]


def _dates(days: list[str], start: str) -> list[Notation]:
    times = ["", " %H:%M", " %H:%M:%S", "T%H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"]

    def notation(type: str, known: list[str]) -> Notation:
        return Notation(
            type,
            "other",
            lambda c: f"(regexp_matches({c}, '^{start}') AND try_strptime({c}, {known}) NOTNULL)",
            lambda c: f"CAST(strptime({c}, {known}) AS {type})",
            days[0],
        )

    return [notation("DATE", days), notation("TIMESTAMP", [d + t for d in days for t in times])]


INTEGER = _exact("BIGINT", "integer")
EXACT = [INTEGER, _exact("DATE", "other"), _exact("TIME", "other")]
BOOLEAN = Notation(
    "BOOLEAN", "boolean", lambda c: f"lower({c}) IN ('true', 'false')", _cast("BOOL")
)
POINT, COMMA = _numbers("1,234.5", ".", ","), _numbers("1.234,5", ",", ".")
DATES = [
    *_dates(["%Y/%m/%d", "%Y-%m-%d", "%Y.%m.%d"], r"\d{4}"),
    *_dates(["%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y"], r"\d\d?.\d\d?.\d{4}"),
    *_dates(["%m/%d/%Y", "%m-%d-%Y"], r"\d\d?.\d\d?.\d{4}"),
    *_dates(["%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"], r".{6,}\d{4}"),
]
