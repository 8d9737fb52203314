"""`recommend`: the best items that a basket lacks, each with the rule behind it."""

from dataclasses import replace
from typing import Any

from ..engines.base import Engine
from ..errors import InputError, listing
from ..options.commands import RecommendCommand
from ..run import Answer, Run
from ..selection.empty import absent
from ..selection.ranking import Selection
from ..sources.hierarchy import read_labels
from ..sources.names import find_column
from ..sources.naming import Naming
from ..sources.transactions import Transactions, numbered_names
from .advice import MEASURES, Merit, advise
from .filling import best_sellers, filled, sales, sales_in_rules, side_counts
from .items import SAME_OPTIONS, in_codes, with_saved_names
from .matching import Matched, match
from .saved import Saved, read_rules


def basket_source(options: RecommendCommand) -> Any:
    """What to open: with only a basket given, a source that brings just an engine."""
    if options.source is None and not options.basket:
        raise InputError("Give a SOURCE of baskets, or the items of one basket with --basket.")
    return [list(options.basket)] if options.source is None else options.source


def recommendations(run: Run, options: RecommendCommand) -> Answer:
    engine, dialect, basket = run.engine, run.engine.dialect, options.basket
    saved = read_rules(run.source, options.rules, options.filter)
    merit = Merit.of(saved, options.sort)
    kept = merit.measures(dialect, saved)
    if basket:
        run.lines = _coded_basket(run, saved, _typed_basket(engine, saved, options))
        kept += side_counts(dialect, saved) if options.fill else []
    matched = match(run, saved, kept, typed=bool(basket))
    if basket and options.taxonomy is None:
        _notice_unknown(matched, basket)
    columns = {name: name for name in ("rank", "item", "antecedent", *MEASURES)}
    columns.setdefault(merit.column, f"merit AS {dialect.quote(merit.column)}")
    columns |= {name: name for name in ("item_code", "antecedent_codes") if matched.labelled}
    key = matched.basket_columns(list(columns))

    advice = advise(matched, merit, options.top, options.exclude)
    if options.fill:
        sold = sales_in_rules(matched) if basket else sales(matched, run.transactions, options)
        advice = filled(matched, advice, best_sellers(matched, sold, options.exclude), options.top)
    rows = dialect.step(
        "apply/recommendations",
        basket=list(key.values()),
        columns=list(columns.values()),
        advice=advice,
        segments=matched.census.segments if matched.census.lines.by else None,
    )
    order = [f"{dialect.quote(name)} NULLS LAST" for name in (*key, "rank")]
    figures = [*dict.fromkeys(["rank", *MEASURES, merit.column])]
    selection = Selection("recommendations", rows, [*key, *columns], order, advice, figures)
    return run.answer(selection, matched.census.baskets)


def _typed_basket(engine: Engine, saved: Saved, options: RecommendCommand) -> Transactions:
    """The one basket as lines. If the rules have segments, it is in each of them."""
    dialect = engine.dialect
    if options.table or options.query or options.where or options.tid or options.item:
        raise InputError(
            "--basket takes the place of the source's baskets. "
            "Leave out --table, --query, --where, --tid and --item"
            + ("." if options.labels is None else ", and give --labels a table or file.")
        )
    options.refuse(("window", "session_gap", "max_basket_size"), "does not apply to --basket")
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
    naming = Naming(labels=read_labels(run.source, lines, run.reading))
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
