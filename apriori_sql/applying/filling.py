"""Best sellers: for lists that the rules leave short, and as the standard for rules to beat."""

from dataclasses import replace

from ..errors import InputError
from ..options import MAX_BASKETS
from ..options.items import ItemOptions
from ..sources.transactions import Transactions
from ..statements import Dialect, Relation, Select, Table
from .matching import Matched
from .saved import Saved

SIDE_COUNTS = ["antecedent_count", "consequent_count"]


def sales(matched: Matched, lines: Transactions, options: ItemOptions) -> Select:
    """(segment, item, count) in these lines, which need not be the matched ones."""
    return lines.engine.dialect.step(
        "apply/sales",
        by=lines.by,
        tid=lines.tid,
        lines=lines.rows,
        ancestors=None if options.roll_up else lines.ancestors,
        segments=matched.census.segments,
        same_segment=lines.same(lines.by, "segments") or "TRUE",
    )


def side_counts(dialect: Dialect, saved: Saved) -> list[str]:
    """What `match` must keep for `sales_in_rules`."""
    if not set(SIDE_COUNTS) <= {column.name for column in saved.columns}:
        raise InputError(
            "With --basket, --fill popular learns what sells from the rules' antecedent_count and "
            "consequent_count. Keep those columns, or give a SOURCE of baskets."
        )
    return [f"given.{name}" for name in SIDE_COUNTS]


def sales_in_rules(matched: Matched) -> Select:
    return matched.census.engine.dialect.step(
        "apply/sales_in_rules", rules=matched.rules, members=matched.members, items=matched.items
    )


def best_sellers(matched: Matched, sold: Relation, exclude: tuple[str, ...]) -> Table:
    engine, dialect = matched.census.engine, matched.census.engine.dialect
    sold = engine.store("sales", dialect.select(sold))
    spelled = dialect.exact(matched.naming.spelled(dialect, "item"))
    naming = replace(matched.naming, codes=dialect.select(sold, f"{spelled} AS item"))
    ranked = dialect.step(
        "apply/best_sellers",
        items=sold,
        is_excluded=naming.among(dialect, "items.item", exclude),
        **naming.shown(dialect, sold),
    )
    return engine.store("best_sellers", ranked)


def fill(matched: Matched, advice: Relation | None, popular: Table, top: int) -> Table:
    """The best sellers that bring each basket's list up to `top`."""
    census, engine, dialect = matched.census, matched.census.engine, matched.census.engine.dialect
    # The rules and the baskets may have an item in different types.
    item, code = (dialect.exact(matched.naming.spelled(dialect, c)) for c in ("item", "item_code"))
    more = dialect.step(
        "apply/fill",
        key=census.key,
        segment="segment" if census.lines.by else 1,
        item=item,
        code=code,
        lines=census.lines.rows,
        advice=advice,
        popular=popular,
        same_basket=census.same_basket("taken"),
        top=min(top, MAX_BASKETS // 2),
    )
    return engine.store("fill", more)


def filled(matched: Matched, advice: Relation, popular: Table, top: int) -> Select:
    """The advice, and best sellers after it."""
    engine, dialect = matched.census.engine, matched.census.engine.dialect
    advice = engine.store("advice", dialect.select(advice))
    more = fill(matched, advice, popular, top)
    kinds = {engine.columns(dialect.select(rows, "item_code"))[0].kind for rows in (advice, more)}
    items = ["item", "item_code"]
    if len(kinds) > 1:
        items = [f"{dialect.exact_text(name)} AS {name}" for name in items]
    return dialect.step(
        "apply/filled",
        key=matched.census.key,
        items=items,
        labelled=matched.labelled,
        advice=advice,
        fill=more,
    )
