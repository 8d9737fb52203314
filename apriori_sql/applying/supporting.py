"""`baskets`: the baskets that hold both sides of a rule."""

from ..errors import InputError
from ..options.commands import BasketsCommand
from ..run import Answer, Run
from ..selection.columns import CODES
from ..selection.containment import containment
from ..selection.ranking import Selection
from .matching import match
from .saved import SIDES, read_rules, typed_rule


def support(run: Run, options: BasketsCommand) -> Answer:
    engine, dialect, step = run.engine, run.engine.dialect, run.engine.dialect.step
    if options.rules is not None and not (options.antecedent or options.consequent):
        saved = read_rules(run.source, options.rules, options.filter)
    elif options.rules is None and options.antecedent and options.consequent and not options.filter:
        saved = typed_rule(engine, options.antecedent, options.consequent)
    else:
        raise InputError(
            "Give one rule with --antecedent and --consequent, "
            "or saved rules with --rules, which --filter can narrow."
        )
    matched = match(run, saved, [], in_every_segment=True)
    shown = [*SIDES, *(CODES["rules"] if matched.labelled else ())]
    key = matched.basket_columns(shown)
    held = containment(engine, step("apply/wholes", members=matched.members), matched.baskets)
    rows = step(
        "apply/supporting",
        basket=list(key.values()),
        labelled=matched.labelled,
        covers=held.covers,
        ends=held.ends,
        names=matched.names(matched.members),
        baskets=matched.baskets,
        segments=matched.census.segments if matched.census.lines.by else None,
    )
    order = [*SIDES, *(f"{dialect.quote(name)} NULLS LAST" for name in key)]
    return run.answer(
        Selection("supporting baskets", rows, [*key, *shown], order, rows), matched.census.baskets
    )
