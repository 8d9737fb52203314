"""`recommend`: the best items that a basket lacks, each with the rule behind it."""

from dataclasses import replace
from functools import partial
from typing import Any

from ..errors import InputError, listing, unknown
from ..options import MAX_BASKETS, Options
from ..selection.ranking import ASCENDING, Selection
from ..sources.lines import Lines, numbered
from ..sources.long import compared_exactly
from ..sources.names import find_column
from ..sources.source import Source
from ..statements.relations import Relation, Table
from .containment import containment
from .items import SAME_OPTIONS
from .matching import Matched, match
from .opening import Applied
from .saved import Saved, read_rules

TOP = 5
MEASURES = ["confidence", "lift"]


def basket_source(source: Any, basket: tuple[str, ...] | None) -> Any:
    """What to open: with only a basket given, a source that brings just an engine."""
    if basket == ():
        raise InputError("The basket is empty. Give it at least one item.")
    if source is None and basket is None:
        raise InputError("Give a SOURCE of baskets, or the items of one basket with --basket.")
    return [list(basket or ())] if source is None else source


def recommendations(
    source: Source, rules: Any, options: Options, basket: tuple[str, ...] | None
) -> Applied:
    engine, dialect, step = source.engine, source.engine.dialect, source.engine.dialect.step
    saved = read_rules(source, rules, options.filter)
    sort = _sort_column(saved, options)
    # The column to sort by may have any name, so it travels as `merit`.
    kept = [f"{dialect.translate(saved.measure(name))} AS {name}" for name in MEASURES]
    kept.append(f"given.{dialect.quote(sort)} AS merit")
    lines = _typed_basket(source, saved, basket, options) if basket else None
    matched = match(source, saved, options, kept, lines)
    shown = ["rank", "item", "antecedent", *dict.fromkeys([*MEASURES, sort])]
    key = matched.basket_columns(shown)
    antecedents = dialect.select(matched.members, where="id = 3 * rule")
    held = containment(matched, antecedents)

    engine.journal.begin("Choose the best items")
    best = [f"merit{'' if sort in ASCENDING else ' DESC'}", "confidence DESC", "lift DESC"]
    ties = ["items.item", dialect.translate("array_length(names.items)"), "names.items"]
    (item,) = engine.columns(dialect.select(matched.items, "item"))
    offered = step(
        "apply/offers",
        order=[f"rules.{column} NULLS LAST" for column in best] + ties,
        measures=[f"rules.{name}" for name in (*MEASURES, "merit")],
        rules=matched.rules,
        ends=held.ends,
        names=matched.names(antecedents),
        members=matched.members,
        items=matched.items,
        is_excluded=replace(matched.data.lines, item_kind=item.kind).among(
            dialect, "items.item", options.exclude
        ),
        labels=matched.labels,
        excluded=dialect.literals(options.exclude),
    )
    offers = engine.store("offers", offered)
    chosen = _choose(matched, held.covers, offers, min(options.top or TOP, MAX_BASKETS // 2))
    extra = [f"offers.merit AS {dialect.quote(sort)}"] * (sort not in MEASURES)
    rows = step(
        "apply/recommendations",
        basket=list(key.values()),
        measures=[f"offers.{name}" for name in MEASURES] + extra,
        chosen=chosen,
        offers=offers,
        baskets=matched.baskets,
        segments=matched.data.segments if matched.data.lines.by else None,
    )
    if basket and options.taxonomy is None:
        _notice_unknown(matched, basket)
    order = [f"{dialect.quote(name)} NULLS LAST" for name in (*key, "rank")]
    return matched.rows(Selection("recommendations", rows, [*key, *shown], order, chosen))


def _choose(matched: Matched, covers: Relation, offers: Table, top: int) -> Table:
    """In two rounds, because an antecedent may have thousands of offers and few can matter."""
    engine = matched.source.engine
    step = partial(
        engine.dialect.step, covers=covers, offers=offers, baskets=matched.baskets, top=top
    )
    chosen = engine.store("chosen", step("apply/chosen", made=step("apply/first_offers")))
    undecided = engine.store("open", step("apply/open", chosen=chosen))
    if undecided.rows == 0:
        return chosen
    later = step("apply/later_offers", chosen=chosen, open=undecided)
    return engine.store("chosen", step("apply/chosen", made=later))


def _sort_column(saved: Saved, options: Options) -> str:
    name = options.sort or "confidence"
    numbers = [column for column in saved.columns if column.kind in ("integer", "number")]
    if column := find_column(name, numbers):
        return column.name
    if not options.sort:
        raise InputError("The rules have no column confidence. Name another with --sort.")
    raise unknown("number in the rules", name, (column.name for column in numbers))


def _typed_basket(source: Source, saved: Saved, items: tuple[str, ...], options: Options) -> Lines:
    """The one basket as lines. If the rules have segments, it is in each of them."""
    engine, dialect = source.engine, source.engine.dialect
    if options.table or options.query or options.where or options.tid or options.item:
        raise InputError(
            "--basket takes the place of the source's baskets. "
            "Leave out --table, --query, --where, --tid and --item"
            + ("." if options.labels is None else ", and give --labels a table or file.")
        )
    by = saved.segments
    if options.by:
        by = [column for name in options.segments if (column := find_column(name, saved.columns))]
    names = numbered("by", len(by))
    segments = [f"{compared_exactly(engine, c)} AS {n}" for c, n in zip(by, names, strict=True)]
    rows = dialect.step(
        "apply/basket",
        items=dialect.literals(items),
        item=dialect.exact("item"),
        by=names,
        segments=dialect.select(saved.rows, f"DISTINCT {', '.join(segments)}") if by else None,
    )
    by_names = (
        tuple(options.segments)
        if len(by) < len(options.by)
        else tuple(column.name for column in by)
    )
    return Lines(engine.store("lines", rows), ("tid",), "text", by_names)


def _notice_unknown(matched: Matched, basket: tuple[str, ...]) -> None:
    engine = matched.source.engine
    found = engine.dialect.select(matched.items, "DISTINCT source_item", "count > 0")
    known = {item for (item,) in engine.fetch(found)}
    if strangers := [item for item in basket if item not in known]:
        engine.journal.notice(f"No rule mentions {listing(strangers)}. {SAME_OPTIONS}")
