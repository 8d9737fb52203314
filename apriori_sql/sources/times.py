"""--time, its spans, and --window."""

from dataclasses import replace

from ..errors import InputError
from ..options import Reading, flag
from ..options.spans import Span
from ..statements import Column, Dialect
from .transactions import TimeKind, Transactions, Window


def kind_of_time(time: Column, options: Reading) -> TimeKind:
    """What the column holds, once sure that the spans suit it."""
    spans = {flag(name): span for name, span in options.given().items() if isinstance(span, Span)}
    kind: TimeKind
    if not time.type:
        kind = "timestamp" if all(span.unit for span in spans.values()) else "number"
    elif time.kind in ("integer", "number"):
        kind = "number"
    elif time.type.lower() == "date":
        kind = "date"
    elif time.type.lower().startswith("timestamp") and time.kind != "array":
        kind = "timestamp"
    else:
        raise InputError(
            f"--time must be a date, a timestamp or a number, and {time.name} is {time.type}. "
            f'Convert it, as in --time "CAST({time.name} AS TIMESTAMP)".'
        )
    for option, span in spans.items():
        if kind == "number" and span.unit:
            raise InputError(
                f"--time {time.name} is a number, so {option} must be a plain number in the same "
                f"unit, not {span}."
            )
        if kind != "number" and not span.unit:
            raise InputError(f"--time {time.name} is a {kind}, so {option} needs a unit: {span}d.")
        if kind == "date" and span.unit not in ("day", "month"):
            raise InputError(
                f"--time {time.name} has no time of day, so {option} cannot be {span}. "
                "Give days (d), weeks (w), months (mo) or years (y)."
            )
    return kind


def length(dialect: Dialect, span: Span) -> str:
    """The span as SQL, to add to a time or take from it."""
    if span.unit:
        return f"INTERVAL '{span.amount}' {span.unit.upper()}"
    # In a narrow or unsigned type, the sum could overflow.
    return f"{span.amount:f}" if span.amount % 1 else dialect.cast(f"{span.amount:.0f}", "BIGINT")


def windowed(lines: Transactions, span: Span) -> Transactions:
    """The lines after the latest time less the span. They are not copied."""
    engine, dialect = lines.engine, lines.engine.dialect
    start = f"max(time) - {length(dialect, span)}"
    if lines.time_kind == "date":
        # Compared with its own type, the column can use its indexes.
        start = dialect.cast(start, "DATE")
    bounds = engine.store("window", dialect.step("forming/window", start=start, lines=lines.rows))
    said = [dialect.cast("after", "TEXT"), dialect.cast("latest", "TEXT"), "untimed"]
    for after, latest, untimed in engine.fetch(dialect.select(bounds, said)):
        if latest is not None:
            engine.journal.on_remark(f"The window of {span} is after {after}, up to {latest}.")
        if untimed:
            engine.journal.notice(f"Lines with no --time are in no window: left out {untimed:,}.")
    window = Window(lines.rows, f"(SELECT after FROM {bounds.name})")
    rows = dialect.step("forming/recent", lines=lines.rows, start=window.start)
    return replace(lines, rows=rows, window=window)
