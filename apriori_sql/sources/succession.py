"""--next: each two consecutive baskets of a customer become one transaction."""

from dataclasses import replace

from ..options import Reading
from .forming import basket_key
from .times import length
from .transactions import Transactions


def paired(lines: Transactions, options: Reading) -> Transactions:
    """The miner needs no more than this: to it, milk now and milk next time are two items."""
    if not options.next:
        return lines
    engine, dialect, step = lines.engine, lines.engine.dialect, lines.engine.dialect.step
    engine.journal.begin("Pair each basket with the next")
    key = basket_key(lines, of_customer=True)
    stored, visits = engine.store_numbered(
        "visits", step("forming/visits", key=key, lines=lines.rows)
    )
    if left_out := engine.size(dialect.select(stored, "1", "customer IS NULL OR time IS NULL")):
        engine.journal.notice(
            f"Baskets with no --customer or no --time are in no pair: left out {left_out:,}."
        )
    roles = step(
        "forming/roles",
        key=key,
        owner=[*lines.by, "customer"],
        tid=lines.tid,
        within=length(dialect, options.within) if options.within else None,
        visits=visits,
    )
    parts = engine.store("roles", roles)
    codes = engine.store("codes", step("forming/codes", lines=lines.rows))
    pairs = step(
        "forming/pairs",
        kept=[f"lines.{name}" for name in lines.others if name not in (*lines.tid, "time")],
        lines=lines.rows,
        has_origin=lines.has_value and lines.ancestors is not None,
        roles=parts,
        same_basket=lines.same(key, "roles"),
        codes=codes,
    )
    rows = engine.store("pairs", pairs)
    engine.drop(stored, parts)
    return replace(
        lines,
        rows=rows,
        tid_names=("pair",),
        item_kind="integer",
        codes=codes,
        ancestors=lines.ancestors
        and step("forming/coded_ancestors", ancestors=lines.ancestors, codes=codes),
        has_label=False,
        has_parent=False,
        window=None,
    )
