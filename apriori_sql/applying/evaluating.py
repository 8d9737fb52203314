"""`evaluate`: saved rules recounted on other baskets."""

from dataclasses import replace

from ..errors import InputError
from ..options import Ranking
from ..options.commands import EvaluateCommand
from ..run import Answer, Run
from ..selection.columns import CODES, VALUES, Columns
from ..selection.containment import containment
from ..selection.ranking import rank
from ..statements import Dialect, Relation, union
from ..statements.measures import extras, measures
from .matching import Matched, match
from .saved import ORIGINALS, read_rules
from .succession import refuse_repurchases

# A mined rule always occurs, but a recounted one may not. A measure is NULL unless this holds.
DEFINED = {
    "support": "n > 0",
    "leverage": "n > 0",
    "confidence": "a > 0",
    "confidence_low": "a > 0",
    "confidence_high": "a > 0",
    "lift_low": "ac > 0",
    "lift_high": "ac > 0",
}
BOTH_SIDES_OCCUR = "a > 0 AND c > 0"


def evaluation(run: Run, options: EvaluateCommand) -> Answer:
    engine, dialect, step = run.engine, run.engine.dialect, run.engine.dialect.step
    saved = read_rules(run.source, options.rules)
    kept = [f"{dialect.expression(saved.measure(old))} AS {new}" for new, old in ORIGINALS.items()]
    matched = match(run, saved, kept, in_every_segment=True)
    refuse_repurchases(engine, matched.members)
    columns = _columns(dialect, matched, options)
    sets = union([matched.members, step("apply/wholes", members=matched.members)])
    held = containment(engine, sets, matched.baskets)

    engine.journal.begin("Recount the rules")
    recounted = step(
        "apply/recounted",
        kept=[f"rules.{name}" for name in (*matched.census.lines.by, *ORIGINALS)],
        rules=matched.rules,
        ends=held.ends,
        counts=step("join/count", covers=held.covers),
    )
    counted = engine.store("recounted", recounted)
    tested: Relation = counted
    if "p_value" in columns.needed:
        occurring = step("rules/fisher", rules=dialect.select(counted, where="count > 0"))
        tested = engine.store("tested", step("apply/tested", tested=occurring, rules=counted))
    rows = step(
        "select/rule_rows",
        by=columns.segments,
        measures=columns.computed,
        rules=tested,
        names=matched.names(matched.members),
        segments=None,
    )
    selection = rank(engine, rows, counted, columns, options)
    return run.answer(replace(selection, kind="evaluated rules"), matched.census.baskets)


def _columns(dialect: Dialect, matched: Matched, options: Ranking) -> Columns:
    """The columns of mined rules, with the original measures and counts after them."""
    sort = (options.sort or "lift").lower()
    if sort in VALUES["rules"]:
        raise InputError(f"evaluate recounts no {sort}. Sort by a count or a measure.")
    every = [name for name in extras("rules") if name != "improvement"]
    asked = [name for given in options.measure for name in (every if given == "all" else [given])]
    usual = "lift" if sort in ORIGINALS else sort
    lines = replace(matched.census.lines, naming=matched.naming)
    columns = Columns.of("rules", lines, usual, asked, options.filter)
    if "improvement" in columns.needed:
        raise InputError(
            "improvement compares a rule with every more general one, which only mining counts. "
            "Leave it out, or use the command `rules`."
        )
    guarded = {
        name: f"CASE WHEN {DEFINED.get(name, BOTH_SIDES_OCCUR)} THEN {measure.formula} END"
        for name, measure in measures("rules").items()
    }
    codes = CODES["rules"] if matched.labelled else {}
    return replace(
        columns,
        figures=[*columns.figures, *ORIGINALS],
        shown=[*(name for name in columns.shown if name not in codes), *ORIGINALS, *codes],
        sort=sort if sort in ORIGINALS else columns.sort,
        computed=[f"{dialect.expression(guarded[name])} AS {name}" for name in columns.needed]
        + [*ORIGINALS, *(f"{sql} AS {name}" for name, sql in codes.items())],
    )
