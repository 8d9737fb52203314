"""How little needs to be mined for a question."""

from ..mining.lattice import Scope
from ..options import Options


def longest(options: Options, rules: bool) -> int | None:
    caps = [options.max_length]
    if rules and options.max_antecedent and options.max_consequent:
        caps.append(options.max_antecedent + options.max_consequent)
    return min((cap for cap in caps if cap), default=None)


def scope_of(options: Options, rules: bool) -> Scope:
    depth = longest(options, rules)
    closures = options.kind in ("closed", "maximal")
    constraints = [options.containing, *[options.antecedent, options.consequent] * rules]
    # A closure could hold an item with its ancestor, and has no baskets of its own to value.
    needs_all = rules or options.taxonomy is not None or bool(options.value)
    return Scope(
        # Whether a set is closed shows one level up.
        depth=depth and depth + closures,
        generators_only=options.kind != "all" and not needs_all,
        required=min((items for items in constraints if items), key=len, default=()),
    )
