"""Why a result has no rows, and what to try."""

from ..errors import listing
from ..mining.lattice import Lattice
from ..options import RULES, SELECTION, Options, flag, options_of

_NARROWING = [
    option.name
    for option in options_of(SELECTION, RULES)
    if option.name
    not in ("measure", "sort", "top", "top_per_antecedent", "max_rules", "correction")
]


def why_empty(lattice: Lattice, options: Options, rules: bool) -> str:
    engine, dialect, source = lattice.engine, lattice.engine.dialect, lattice.source
    if not source.baskets:
        cause = "no row passes --where" if options.where else "the source has no row with a tid"
        return f"There are no baskets: {cause}."
    narrowing = [flag(name) for name in _NARROWING if name in options.given()]
    if not engine.size(lattice.segments):
        return "Every segment was set aside. Raise the support, or give --min-count."
    if not engine.size(lattice.itemsets) and not lattice.scope.required:
        best = dialect.step(
            "prepare/best_item",
            lines=source.lines.rows,
            segment=source.segment or 1,
            tid=source.lines.tid,
            excluded=dialect.literals(options.exclude),
            segments=lattice.segments,
        )
        for count, baskets in engine.fetch(best):
            return (
                f"No item is frequent: the best reaches a support of {count / baskets:.4g} "
                f"({count:,} of {baskets:,} baskets). Lower the support."
            )
        return "The baskets hold no items: each is NULL or excluded."
    if rules and not lattice.scope.required and lattice.scope.depth != 1:
        most = dialect.step(
            "rules/best_confidence", subsets=lattice.all_subsets, itemsets=lattice.itemsets
        )
        (confidence,) = engine.fetch(most)[0]
        if confidence is None:
            return "No two items are frequent together, so there is no rule. Lower the support."
        if confidence < options.min_confidence:
            return (
                f"No rule has a confidence of {float(options.min_confidence):.4g}: the best has "
                f"{confidence:.4g}. Lower --min-confidence, or the support."
            )
    return f"Nothing frequent passes {listing(narrowing)}. Loosen that, or lower the support."


def unknown_items(lattice: Lattice, options: Options) -> str | None:
    """A notice for the items named in options that the source does not have."""
    engine, dialect = lattice.engine, lattice.engine.dialect
    named = (*options.exclude, *options.containing, *options.antecedent, *options.consequent)
    if not named:
        return None
    present = dialect.step(
        "prepare/present", lines=lattice.source.lines.rows, named=dialect.literals(named)
    )
    found = {item for (item,) in engine.fetch(present)}
    missing = [repr(item) for item in dict.fromkeys(named) if item not in found]
    if not missing:
        return None
    hint = "Give items, not their labels." if options.labels is not None else "Letter case matters."
    return f"No basket holds {listing(missing)}. {hint}"
