"""What a question needs: how little mining, and which columns."""

from ..mining.lattice import RuleLimit, Scope
from ..options import Question, Reading
from ..sources.transactions import Transactions
from .columns import Columns


def longest(options: Question, rules: bool) -> int | None:
    caps = [options.max_length]
    if rules and options.max_antecedent and options.max_consequent:
        caps.append(options.max_antecedent + options.max_consequent)
    return min((cap for cap in caps if cap), default=None)


def scope_of(options: Question, rules: bool, reading: Reading) -> Scope:
    depth = longest(options, rules)
    closures = options.kind in ("closed", "maximal")
    constraints = [options.containing, *[options.antecedent, options.consequent] * rules]
    # A closure could hold an item with its ancestor, and has no baskets of its own to value.
    needs_all = rules or reading.taxonomy is not None or bool(reading.value)
    every = options.kind == "all" and not (options.containing or options.min_length)
    return Scope(
        # Whether a set is closed shows one level up.
        depth=depth and depth + closures,
        generators_only=options.kind != "all" and not needs_all,
        required=min((items for items in constraints if items), key=len, default=()),
        looks_ahead=closures,
        rules=RuleLimit(options.max_rules, options.max_consequent) if rules and every else None,
    )


def is_top_k(options: Question) -> bool:
    """Whether --top, with no support given, asks for the most frequent rows."""
    sort = options.sort
    by_count = sort is None or (sort.lower() in ("count", "support") and not sort.ascending)
    return options.top is not None and not options.has_support and by_count


def columns_for(kind: str, lines: Transactions, options: Question) -> Columns:
    sort = options.sort or ("lift" if kind == "rules" and not is_top_k(options) else "count")
    return Columns.of(kind, lines, sort, options.measure, options.filter)
