"""Reads a source as far as its lines, which is all that the tests of sources need."""

from contextlib import closing

from apriori_sql.journal import Journal
from apriori_sql.options.commands import RulesCommand
from apriori_sql.run import Run


def lines_of(given, journal=None, **options):
    """Rows of (tid.., by.., value, item)."""
    with (
        closing(Run.open(given, RulesCommand(given, **options), journal or Journal())) as run,
        run.working(),
    ):
        return run.engine.fetch(
            run.engine.dialect.select(run.lines.rows, [*run.lines.others, "item"])
        )


def baskets_of(given, **options):
    """Each basket's items, by tid, or by the tuple of its keys if it has several."""
    baskets = {}
    for *keys, item in lines_of(given, **options):
        basket = baskets.setdefault(keys[0] if len(keys) == 1 else tuple(keys), set())
        basket.update([item] if item is not None else [])
    return baskets


def numbered(*baskets):
    return {tid: set(basket) for tid, basket in enumerate(baskets, 1)}
