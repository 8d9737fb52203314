"""What a question needs: how little mining, and which columns."""

from ..errors import InputError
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
    # A closure could hold an item with its ancestor, and has no baskets of its own.
    needs_baskets = bool(reading.value or options.min_customers)
    needs_all = rules or reading.taxonomy is not None or needs_baskets
    every = options.kind == "all" and not (options.containing or options.min_length or reading.next)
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
    if lines.codes and kind != "rules":
        raise InputError(
            "With --next, an itemset would not say which basket an item is in. "
            "Ask for rules; --min-confidence 0 gives them all."
        )
    if options.min_customers and not lines.customer_name:
        raise InputError("--min-customers needs --customer, the column that says who bought.")
    sort = options.sort or ("lift" if kind == "rules" and not is_top_k(options) else "count")
    return Columns.of(
        kind, lines, sort, options.measure, options.filter, bool(options.min_customers)
    )
