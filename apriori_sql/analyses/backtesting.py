"""`backtest`: how often recommendations name an item that was hidden from a later basket."""

import shlex
from dataclasses import replace
from fractions import Fraction

from ..applying.advice import Merit, advise
from ..applying.filling import best_sellers, fill, filled, sales
from ..applying.items import notice_absent
from ..applying.matching import Matched, match
from ..applying.saved import Saved, read_rules
from ..mining.encoding import Support
from ..mining.lattice import Lattice
from ..options import Question, Reading, flag
from ..options.analyses import BacktestCommand
from ..options.values import Sort
from ..run import Answer, Run
from ..selection.empty import unknown_items, why_empty
from ..selection.question import columns_for, scope_of
from ..selection.ranking import Selection
from ..selection.rules import select_rules
from ..sources.forming import formed
from ..sources.transactions import Transactions
from ..statements import Relation, Select, union
from ..statements.measures import measures
from .basis import LONG_TAIL, fixed_columns, given_support
from .holdout import hold_out

# Confidence that few baskets back is discounted.
MERIT = "confidence_low"
# The hit rate is the confidence of a rule from being tested to being hit.
RATES = {f"hit_rate{end}": f"confidence{end}" for end in ("", "_low", "_high")}
COUNTS = ["baskets", "served"]


def backtesting(run: Run, options: BacktestCommand) -> Answer:
    engine, dialect, lines = run.engine, run.engine.dialect, run.transactions
    columns = fixed_columns("backtest", lines, ["method"], [*COUNTS, *RATES], "method")
    held = hold_out(lines, options.split)
    lattice, sort = None, options.sort
    if options.rules is None:
        question = _question(options)
        lattice, saved = _learn(run, held.training, question, options.max_basket_size)
        sort = question.sort
    else:
        saved = read_rules(run.source, options.rules, options.filter)

    merit, top = Merit.of(saved, sort), options.top
    visible = replace(held.trial, rows=dialect.select(held.trial.rows, where="NOT hidden"))
    kept = merit.measures(dialect, saved)
    matched = match(run, saved, kept, in_every_segment=True, sample=visible)
    if options.rules is not None:
        notice_absent(matched.census, matched.items)
    advice = advise(matched, merit, top, options.exclude)
    popular = best_sellers(matched, sales(matched, held.training, options), options.exclude)
    methods: dict[str, Relation] = {
        "rules": filled(matched, advice, popular, top) if options.fill else advice,
        "best sellers": fill(matched, None, popular, top),
    }

    engine.journal.begin("Count the hits")
    hidden = replace(held.trial, rows=dialect.select(held.trial.rows, where="hidden"))
    scores = union(_scores(matched, hidden, *method) for method in methods.items())
    rates = [
        f"{dialect.expression(measures('rules')[measure].formula)} AS {name}"
        for name, measure in RATES.items()
    ]
    rows = engine.store(
        "scores", dialect.select(scores, [*columns.segments, "method", *COUNTS, *rates])
    )
    order = [*(f"{dialect.quote(name)} NULLS LAST" for name in columns.by), "method DESC"]
    selection = Selection(
        "backtest results", dialect.select(rows), columns.shown, order, rows, columns.figures
    )
    baskets = matched.census.baskets
    settings = run.settings(
        baskets, {"split": held.split, "top": top, "sort": sort or merit.column}
    )
    return replace(run.answer(selection, baskets), settings=settings, lattice=lattice)


def _question(options: BacktestCommand) -> Question:
    """What `rules` would be asked."""
    asked = {name: getattr(options, name) for name in Question.options() if hasattr(options, name)}
    support = given_support(options) or LONG_TAIL
    asked |= {"min_support": support.share, "min_count": support.count}
    asked |= {"top": None, "min_rows": None, "sort": _typed(options.sort or MERIT)}
    return Question(**asked)


def _learn(
    run: Run, training: Transactions, question: Question, largest: int
) -> tuple[Lattice, Saved]:
    engine = run.engine
    columns_for("rules", training, question)
    lines = formed(training, Reading(max_basket_size=largest))
    support = Support(question.min_support, question.min_count)
    lattice = run.miner(lines).within_budget(scope_of(question, True, run.reading), support)
    selection = select_rules(lattice, question)
    rules = engine.store("learned", selection.rows)
    words = [
        word
        for name, value in ({"max_basket_size": largest} | question.given()).items()
        for each in (value if isinstance(value, tuple) else [value])
        for word in [flag(name), *[_typed(each)] * (each is not True)]
    ]
    for notice in (
        unknown_items(run.transactions, run.lines, question),
        not engine.size(rules) and why_empty(lattice, question, True),
        f"Tested {engine.size(rules):,} rules. To use such rules, give `rules` "
        f"{shlex.join(words)}, and `recommend` --sort {_typed(question.sort)}.",
    ):
        if notice:
            run.journal.notice(notice)
    return lattice, read_rules(run.source, rules)


def _typed(value: object) -> str:
    """As an option takes it: a fraction in decimals, if they are exact."""
    if isinstance(value, Fraction) and Fraction(text := f"{float(value):f}") == value:
        return text.rstrip("0").removesuffix(".")
    return value.as_typed if isinstance(value, Sort) else str(value)


def _scores(matched: Matched, hidden: Transactions, method: str, advice: Relation) -> Select:
    census, dialect = matched.census, matched.census.engine.dialect
    answers = dialect.step(
        "source/segmented",
        lines=hidden.rows,
        segments=census.segments,
        same_segment=hidden.same(hidden.by, "segments") or "TRUE",
    )
    return dialect.step(
        "analyses/scores",
        by=hidden.by,
        method=dialect.literal(method),
        segments=census.segments,
        segment=census.segment or 1,
        segmented=bool(hidden.by),
        advised=dialect.exact(matched.naming.spelled(dialect, "lines.item_code")),
        hidden=dialect.exact(matched.naming.spelled(dialect, "answers.item")),
        advice=advice,
        answers=answers,
        same_basket=census.same_basket("answers"),
    )
