"""`recommend`: the best items that a basket lacks, each with the rule behind it."""

from dataclasses import replace
from functools import partial
from typing import Any

from ..engines.base import Engine
from ..errors import InputError, listing, unknown
from ..options import MAX_BASKETS
from ..options.commands import RecommendCommand
from ..run import Answer, Run
from ..selection.containment import containment
from ..selection.empty import absent
from ..selection.ranking import ASCENDING, Selection
from ..sources.hierarchy import read_labels
from ..sources.names import find_column
from ..sources.naming import Naming
from ..sources.transactions import Transactions, numbered_names
from ..statements import Relation, Table
from .items import SAME_OPTIONS, in_codes, with_saved_names
from .matching import Matched, match
from .saved import Saved, read_rules

MEASURES = ["confidence", "lift"]


def basket_source(options: RecommendCommand) -> Any:
    """What to open: with only a basket given, a source that brings just an engine."""
    if options.source is None and not options.basket:
        raise InputError("Give a SOURCE of baskets, or the items of one basket with --basket.")
    return [list(options.basket)] if options.source is None else options.source


def recommendations(run: Run, options: RecommendCommand) -> Answer:
    engine, dialect, step = run.engine, run.engine.dialect, run.engine.dialect.step
    saved = read_rules(run.source, options.rules, options.filter)
    sort = _sort_column(saved, options)
    # The column to sort by may have any name, so it travels as `merit`.
    kept = [f"{dialect.expression(saved.measure(name))} AS {name}" for name in MEASURES]
    kept.append(f"given.{dialect.quote(sort)} AS merit")
    if basket := options.basket:
        run.lines = _coded_basket(run, saved, _typed_basket(engine, saved, options))
    matched = match(run, saved, kept, typed=bool(basket))
    codes = ["item_code", "antecedent_codes"] * matched.labelled
    shown = ["rank", "item", "antecedent", *dict.fromkeys([*MEASURES, sort]), *codes]
    key = matched.basket_columns(shown)
    antecedents = dialect.select(matched.members, where="id = 3 * rule")
    held = containment(engine, antecedents, matched.baskets)

    engine.journal.begin("Choose the best items")
    best = [f"merit{'' if sort in ASCENDING else ' DESC'}", "confidence DESC", "lift DESC"]
    ties = ["items.item", dialect.expression("array_length(names.items)"), "names.items"]
    offered = step(
        "apply/offers",
        order=[f"rules.{column} NULLS LAST" for column in best] + ties,
        measures=[f"rules.{name}" for name in (*MEASURES, "merit")],
        rules=matched.rules,
        ends=held.ends,
        names=matched.names(antecedents),
        members=matched.members,
        items=matched.items,
        is_excluded=matched.naming.among(dialect, "items.code", options.exclude),
        labelled=matched.labelled,
    )
    offers = engine.store("offers", offered)
    chosen = _choose(matched, held.covers, offers, min(options.top, MAX_BASKETS // 2))
    extra = [f"offers.merit AS {dialect.quote(sort)}"] * (sort not in MEASURES)
    rows = step(
        "apply/recommendations",
        basket=list(key.values()),
        measures=[f"offers.{name}" for name in MEASURES]
        + extra
        + [f"offers.{name}" for name in codes],
        chosen=chosen,
        offers=offers,
        baskets=matched.baskets,
        segments=matched.census.segments if matched.census.lines.by else None,
    )
    if basket and options.taxonomy is None:
        _notice_unknown(matched, basket)
    order = [f"{dialect.quote(name)} NULLS LAST" for name in (*key, "rank")]
    return run.answer(
        Selection("recommendations", rows, [*key, *shown], order, chosen), matched.census.baskets
    )


def _choose(matched: Matched, covers: Relation, offers: Table, top: int) -> Table:
    """In two rounds, because an antecedent may have thousands of offers and few can matter."""
    engine = matched.census.engine
    step = partial(
        engine.dialect.step, covers=covers, offers=offers, baskets=matched.baskets, top=top
    )
    chosen = engine.store("chosen", step("apply/chosen", made=step("apply/first_offers")))
    undecided = engine.store("open", step("apply/open", chosen=chosen))
    if undecided.rows == 0:
        return chosen
    later = step("apply/later_offers", chosen=chosen, open=undecided)
    return engine.store("chosen", step("apply/chosen", made=later))


def _sort_column(saved: Saved, options: RecommendCommand) -> str:
    name = options.sort or "confidence"
    numbers = [column for column in saved.columns if column.kind in ("integer", "number")]
    if column := find_column(name, numbers):
        return column.name
    if not options.sort:
        raise InputError("The rules have no column confidence. Name another with --sort.")
    raise unknown("number in the rules", name, (column.name for column in numbers))


def _typed_basket(engine: Engine, saved: Saved, options: RecommendCommand) -> Transactions:
    """The one basket as lines. If the rules have segments, it is in each of them."""
    dialect = engine.dialect
    if options.table or options.query or options.where or options.tid or options.item:
        raise InputError(
            "--basket takes the place of the source's baskets. "
            "Leave out --table, --query, --where, --tid and --item"
            + ("." if options.labels is None else ", and give --labels a table or file.")
        )
    by = saved.segments
    if options.by:
        by = [column for name in options.segments if (column := find_column(name, saved.columns))]
    names = numbered_names("by", len(by))
    segments = [f"{dialect.exact_column(c)} AS {n}" for c, n in zip(by, names, strict=True)]
    rows = dialect.step(
        "apply/basket",
        items=dialect.literals(options.basket),
        item=dialect.exact("item"),
        by=names,
        segments=dialect.select(saved.rows, f"DISTINCT {', '.join(segments)}") if by else None,
    )
    by_names = (
        tuple(options.segments)
        if len(by) < len(options.by)
        else tuple(column.name for column in by)
    )
    return Transactions(engine, engine.store("lines", rows), ("tid",), "text", by_names)


def _coded_basket(run: Run, saved: Saved, lines: Transactions) -> Transactions:
    """The typed basket with codes in place of labels, which a taxonomy would not know."""
    engine, dialect = run.engine, run.engine.dialect
    naming = Naming(labels=read_labels(run.source, lines, run.reading.labels))
    if saved.names:
        naming = with_saved_names(engine, naming, saved.names)
    if naming.labels is None:
        return lines
    naming = replace(naming, codes=dialect.select(naming.labels, "item"))
    meanings = naming.meanings(dialect, dialect.select(lines.rows, "item").sql)
    rows = engine.store("lines", in_codes(engine, lines.rows, ", ".join(lines.others), meanings))
    return replace(lines, rows=rows, naming=naming)


def _notice_unknown(matched: Matched, basket: tuple[str, ...]) -> None:
    lines = matched.census.lines
    known = lines.engine.dialect.select(matched.items, "code AS item")
    if strangers := absent(replace(lines, rows=known, naming=matched.naming), basket):
        lines.engine.journal.notice(f"No rule mentions {listing(strangers)}. {SAME_OPTIONS}")
