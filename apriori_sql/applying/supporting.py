"""`baskets`: the baskets that hold both sides of a rule."""

from typing import Any

from ..errors import InputError
from ..options import Options
from ..selection.ranking import Selection
from ..sources.source import Source
from .containment import containment
from .matching import match
from .opening import Applied
from .saved import SIDES, read_rules, typed_rule


def support(source: Source, rules: Any, options: Options) -> Applied:
    engine, dialect, step = source.engine, source.engine.dialect, source.engine.dialect.step
    if rules is not None and not (options.antecedent or options.consequent):
        saved = read_rules(source, rules, options.filter)
    elif rules is None and options.antecedent and options.consequent and not options.filter:
        saved = typed_rule(engine, options.antecedent, options.consequent)
    else:
        raise InputError(
            "Give one rule with --antecedent and --consequent, "
            "or saved rules with --rules, which --filter can narrow."
        )
    matched = match(source, saved, options, [], in_every_segment=True)
    key = matched.basket_columns(SIDES)
    held = containment(matched, step("apply/wholes", members=matched.members))
    rows = step(
        "apply/supporting",
        basket=list(key.values()),
        covers=held.covers,
        ends=held.ends,
        names=matched.names(matched.members),
        baskets=matched.baskets,
        segments=matched.data.segments if matched.data.lines.by else None,
    )
    order = [*SIDES, *(f"{dialect.quote(name)} NULLS LAST" for name in key)]
    return matched.rows(Selection("supporting baskets", rows, [*key, *SIDES], order, rows))
