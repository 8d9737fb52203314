"""The lines that have left a --window, so that their counts can be taken away."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..engines.base import Engine
from ..options import Reading
from ..sources.forming import formed
from ..sources.hierarchy import apply_taxonomy
from ..sources.source import Source
from ..sources.transactions import Transactions
from ..statements import Relation


def departed(source: Source, lines: Transactions, options: Reading, condition: str) -> Relation:
    """Those that meet the condition, shaped as those in the window are.

    `lines` are as the source gave them. If the rows are not those that were once counted, the
    fingerprint shows it.
    """
    assert lines.window
    where = f"{condition} AND time <= {lines.window.start}"
    left = replace(lines, rows=source.engine.dialect.select(lines.window.history, where=where))
    with _silent(source.engine):
        left = formed(left, Reading(max_basket_size=options.max_basket_size))
        return (left if options.taxonomy is None else apply_taxonomy(source, left, options)).rows


@contextmanager
def _silent(engine: Engine) -> Iterator[None]:
    """What would be said of these lines does not bear on the result."""
    journal = engine.journal
    engine.journal = replace(journal, on_notice=lambda _: None, notices=[])
    try:
        yield
    finally:
        journal.replays, engine.journal = engine.journal.replays, journal
