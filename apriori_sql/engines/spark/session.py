"""What we need of a session: settings that our SQL takes for granted, and rows that are exact."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

from ..base import Row

# Others, such as ANSI mode and the time zone, bear only on the user's SQL.
ASSUMED = {
    "spark.sql.groupByOrdinal": "true",
    "spark.sql.orderByOrdinal": "true",
    "spark.sql.parser.quotedRegexColumnNames": "false",
}
# The user's SQL has run by the time a table is written, so only then may this be set.
ESCAPES = {"spark.sql.parser.escapedStringLiterals": "false"}

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_AS_MICROS = {
    "timestamp": "unix_micros({})",
    "array<timestamp>": "transform({}, t -> unix_micros(t))",
}


@contextmanager
def configured(session: Any, settings: dict[str, str]) -> Iterator[None]:
    before = {name: session.conf.get(name) for name in settings}
    unlike = [name for name in settings if before[name].lower() != settings[name]]
    try:
        for name in unlike:
            session.conf.set(name, settings[name])
        yield
    finally:
        for name in unlike:
            session.conf.set(name, before[name])


def rows_of(frame: Any, read: Callable[[Any], Iterable[Row]]) -> Iterator[Row]:
    """pyspark gives instants in local time, where two in a repeated hour look the same."""
    types = [type for _, type in frame.dtypes]
    if _AS_MICROS.keys().isdisjoint(types):
        return map(tuple, read(frame))
    names = [f"c{place}" for place in range(len(types))]
    cells = (
        _AS_MICROS.get(type, "{}").format(name) for name, type in zip(names, types, strict=True)
    )
    return (
        tuple(_instant(v) if type in _AS_MICROS else v for v, type in zip(row, types, strict=True))
        for row in read(frame.toDF(*names).selectExpr(*cells))
    )


def _instant(micros: Any) -> Any:
    if isinstance(micros, list):
        return list(map(_instant, micros))
    return None if micros is None else _EPOCH + timedelta(microseconds=micros)
