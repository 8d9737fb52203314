"""From the source's lines to the baskets that are wanted: a window, sessions, a largest size."""

from dataclasses import replace

from ..options import Reading
from ..options.spans import Span
from .times import length, windowed
from .transactions import Transactions


def formed(lines: Transactions, options: Reading) -> Transactions:
    if options.window:
        lines = windowed(lines, options.window)
    if options.session_gap:
        lines = _sessions(lines, options.session_gap)
    if options.max_basket_size:
        lines = _without_oversized(lines, options.max_basket_size, options.next)
    return lines


def basket_key(lines: Transactions, of_customer: bool) -> list[str]:
    """The columns that name a basket. In a customer's history, a tid need only be their own."""
    return [*lines.by, *["customer"] * of_customer, *lines.tid]


def _sessions(lines: Transactions, gap: Span) -> Transactions:
    engine, dialect = lines.engine, lines.engine.dialect
    unknown = dialect.select(lines.rows, "1 AS one", "customer IS NULL OR time IS NULL")
    if left_out := engine.size(unknown):
        engine.journal.notice(
            f"Lines with no --customer or no --time are in no session: left out {left_out:,}."
        )
    kept = [name for name in lines.others if name not in lines.tid]
    kept += ["label"] * lines.has_label + ["parent"] * lines.has_parent
    sessions = dialect.step(
        "forming/sessions",
        columns=["item", *kept],
        owner=[*lines.by, "customer"],
        gap=length(dialect, gap),
        lines=lines.rows,
    )
    stored = engine.store("sessions", sessions)
    engine.drop(lines.rows)
    names = (lines.customer_name or "customer", "session_start")
    return replace(lines, rows=stored, tid_names=names, numbered=False, window=None)


def _without_oversized(lines: Transactions, size: int, of_customer: bool) -> Transactions:
    engine, step = lines.engine, lines.engine.dialect.step
    key = basket_key(lines, of_customer)
    oversized = step(
        "forming/oversized",
        key=key,
        named=[f"lines.{name}" for name in key],
        lines=lines.rows,
        same_basket=lines.same(key, "long"),
        size=size,
    )
    stored = engine.store("oversized", oversized)
    if count := engine.size(stored):
        engine.journal.notice(
            f"Left out {count:,} basket{'s' * (count > 1)} of over {size:,} item{'s' * (size > 1)}."
        )
    same = lines.same(key, "oversized")
    kept = step("forming/sized", lines=lines.rows, oversized=stored, same_basket=same)
    return replace(lines, rows=lines.rows if stored.rows == 0 else kept)
