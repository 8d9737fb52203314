"""The rules that were asked for: every confident split of every frequent itemset."""

from dataclasses import replace
from fractions import Fraction
from math import comb

from ..mining.budget import TooMany, fitting_length
from ..mining.lattice import Lattice, RuleLimit
from ..options import Question, ratio
from ..statements import Relation, Select, Table, union
from .customers import with_customers
from .itemsets import holding, names, wanted
from .kinds import of_kind
from .question import columns_for
from .ranking import Selection, rank
from .redundancy import with_generalizations
from .succession import forward, movable
from .value import value_shares


def select_rules(lattice: Lattice, options: Question) -> Selection:
    engine, dialect, step = lattice.engine, lattice.engine.dialect, lattice.engine.dialect.step
    columns = columns_for("rules", lattice.census.lines, options)
    engine.journal.begin("Rules")
    chosen = engine.store("rules", _passing(lattice, options))
    if options.non_redundant or "improvement" in columns.needed:
        chosen = with_generalizations(lattice, chosen, drop_redundant=options.non_redundant)
    if options.min_customers:
        chosen = with_customers(lattice, chosen, "itemset", options.min_customers)
    rules: Relation = chosen
    if "p_value" in columns.needed and not options.significant:
        rules = engine.store("tested", step("rules/fisher", rules=rules))
    if lattice.census.lines.has_value:
        shares = value_shares(lattice, dialect.select(chosen, "itemset AS id"))
        rules = step("value/rules", rules=rules, shares=shares, members=lattice.members)
    # Finding which sets the rules mention pays only if that may be few of them.
    few = chosen.rows is None or chosen.rows < lattice.size
    sides = step("rules/sides", rules=chosen) if few else lattice.itemsets
    rows = step(
        "select/rule_rows",
        by=columns.segments,
        measures=columns.computed,
        rules=rules,
        names=names(lattice, lattice.members, sides),
        segments=lattice.segments if columns.by else None,
    )
    return rank(engine, rows, chosen, columns, options, options.top_per_antecedent)


def _passing(lattice: Lattice, options: Question) -> Select:
    engine, step = lattice.engine, lattice.engine.dialect.step
    kind, members = of_kind(lattice, options.kind)
    # The correction is for every rule that could have passed, so all of them are tested.
    tested = options.significant is not None
    itemsets = wanted(lattice, lattice.itemsets if tested else kind, members, options, rules=True)
    splits = _splits(lattice, itemsets, Fraction(0) if tested else options.min_confidence, options)
    rules = step(
        "rules/counts",
        rules=forward(lattice, union(splits)),
        itemsets=lattice.up_to(len(splits)),
        max_antecedent=options.max_antecedent,
        antecedents=holding(lattice, members, options.antecedent),
        consequents=holding(lattice, members, options.consequent),
    )
    if options.significant:
        family = engine.store("family", rules)
        rules = step(
            "rules/significant",
            rules=step("rules/fisher", rules=family),
            correction=engine.dialect.literal(options.correction),
            alpha=engine.dialect.literal(repr(float(options.significant))),
        )
    if tested or options.min_lift:
        rules = step(
            "rules/passing",
            rules=rules,
            **ratio(options.min_confidence),
            of_kind=kind if tested and options.kind != "all" else None,
            lift_numerator=options.min_lift.numerator if options.min_lift else None,
            lift_denominator=options.min_lift.denominator if options.min_lift else None,
        )
    return rules


def _splits(
    lattice: Lattice, itemsets: Relation, confidence: Fraction, options: Question
) -> list[Relation]:
    """The confident rules, by the size of their consequent."""
    engine, step = lattice.engine, lattice.engine.dialect.step
    depth = len(lattice.levels)
    most = min(options.max_consequent or depth, depth - 1)
    subsets = movable(lattice, lattice.all_subsets)
    rules = step("rules/first", subsets=subsets, itemsets=itemsets, **ratio(confidence))
    splits: list[Relation] = []
    made, last = 0, lattice.size
    for size in range(1, max(most, 1) + 1):
        if splits:
            shorter = union(lattice.subsets[1 : depth - size + 1], "id, dropped, subset, count")
            rules = step(
                "rules/grow",
                rules=splits[-1],
                subsets=movable(lattice, shorter),
                level=lattice.levels[size - 1],
                **ratio(confidence),
            )
        # Each rule can grow by each item, so only near the budget is counting first needed.
        last = min(last * depth, lattice.size * comb(depth, size))
        if made + last > options.max_rules:
            made, last = sum(map(engine.size, splits)), engine.size(rules)
            _check(lattice, itemsets, options, made + last)
        splits.append(engine.store(f"rules_{size}", rules) if size < most else rules)
        if isinstance(stored := splits[-1], Table) and stored.rows is not None:
            last = stored.rows
            engine.journal.begin("Rules", f"{made + last:,} so far")
            if not last:
                break
        made += last
    return splits


def _check(lattice: Lattice, itemsets: Relation, options: Question, rules: int) -> None:
    if rules <= options.max_rules:
        return
    dialect = lattice.engine.dialect
    splits = "size" if options.max_consequent == 1 else "power(2, size) - 2"
    fitting = dialect.step(
        "rules/fitting", itemsets=itemsets, splits=splits, budget=options.max_rules
    )
    ways = [f"--min-count {count}" for (count,) in lattice.engine.fetch(fitting)]
    limited = replace(lattice.scope, rules=RuleLimit(options.max_rules, options.max_consequent))
    ways += fitting_length(replace(lattice, scope=limited), lattice.size)
    cause = f"There are at least {rules:,}, and --max-rules is {options.max_rules:,}"
    raise TooMany("rules", cause, ways)
