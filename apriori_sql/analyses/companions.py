"""`related`: each item's best companions."""

from ..options import ratio
from ..options.analyses import RelatedCommand
from ..run import Answer, Run
from ..selection.columns import Columns
from ..selection.customers import with_customers
from ..statements import Relation
from ..statements.measures import extras, measures
from .basis import LONG_TAIL, answer, given_support
from .sheets import Sheet, mine_pairs, pair_rules


def companions(run: Run, options: RelatedCommand) -> Answer:
    engine, dialect, step = run.engine, run.engine.dialect, run.engine.dialect.step
    sort = options.sort or "confidence"
    asked = extras("rules") if "all" in options.measure else options.measure
    shown = [name for name in (*asked, sort.lower()) if name in measures("rules")]
    customers = ["customers"] * bool(options.min_customers)
    names = dict.fromkeys(["count", "confidence", "lift", *shown, *customers])
    sheet = Sheet(run, "related", list(names), sort)
    needed = Columns.of("rules", run.transactions, "count", [*asked, *shown], options.filter).needed
    lattice = mine_pairs(run, given_support(options) or LONG_TAIL)

    engine.journal.begin("Choose the companions")
    pairs: Relation = pair_rules(lattice, options.min_confidence)
    if (lift := options.min_lift) is None:
        pairs = step("analyses/above_chance", rules=pairs)
    else:
        pairs = step(
            "rules/passing",
            rules=pairs,
            **ratio(options.min_confidence),
            of_kind=None,
            lift_numerator=lift.numerator or None,
            lift_denominator=lift.denominator,
        )
    if options.min_customers:
        pairs = with_customers(lattice, pairs, "itemset", options.min_customers)
    if "p_value" in needed:
        pairs = engine.store(
            "tested", step("rules/fisher", rules=engine.store("pairs", dialect.select(pairs)))
        )
    if "improvement" in needed:
        # Nothing is more general than a rule between two items.
        pairs = dialect.select(pairs, "*, 0 AS general_confidence")
    figures = [f"{dialect.expression(measures('rules')[m].formula)} AS {m}" for m in needed]
    selection = sheet.ranked("related items", lattice, pairs, figures + customers, options)
    if_empty = (
        f"No pair that reaches {lattice.support} "
        f"{'is clearly above chance' if lift is None else 'has that lift'} and passes the other "
        "options. Lower --min-count, or give --min-lift 1."
    )
    return answer(run, lattice, selection, if_empty)
