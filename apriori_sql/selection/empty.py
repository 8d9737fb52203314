"""Why a result has no rows, or an option no effect, and what to try."""

from ..errors import listing
from ..mining.lattice import Lattice
from ..options import Question, flag
from ..options.mining import RuleQuestion
from ..sources.transactions import Transactions
from ..statements import Relation

# A longer list of items was not typed, and need not all occur.
MOST_CHECKED = 100
_NARROWING = [
    name
    for name in RuleQuestion.options()
    if name not in ("measure", "sort", "top", "top_per_antecedent", "max_rules", "correction")
]


def why_empty(lattice: Lattice, options: Question, rules: bool, filtered: bool) -> str:
    engine, dialect, census = lattice.engine, lattice.engine.dialect, lattice.census
    if not census.baskets:
        cause = "no row passes --where" if filtered else "the source has no row with a tid"
        return f"There are no baskets: {cause}."
    narrowing = [flag(name) for name in _NARROWING if name in options.given()]
    if not engine.size(lattice.segments):
        return "Every segment was set aside. Raise the support, or give --min-count."
    if not engine.size(lattice.itemsets) and not lattice.scope.required:
        best = dialect.step(
            "prepare/best_item",
            lines=census.lines.rows,
            segment=census.segment or 1,
            tid=census.lines.tid,
            is_excluded=census.lines.is_excluded,
            segments=lattice.segments,
        )
        for count, baskets in engine.fetch(best):
            return (
                f"No item is frequent: the best reaches a support of {count / baskets:.4g} "
                f"({count:,} of {baskets:,} baskets), short of {lattice.support}. Lower that."
            )
        return "The baskets hold no items: each is NULL or excluded."
    if rules and options.max_length == 1:
        return "A rule has two items or more. Raise --max-length."
    if rules and not lattice.scope.required:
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


def unknown_items(
    lines: Transactions, given: Transactions, options: Question, labelled: bool
) -> str | None:
    """A notice for the items named in options that the source does not have.

    `given` are the lines before a taxonomy added categories and took excluded items out.
    """
    named = [*lines.excluded, *options.containing, *options.antecedent, *options.consequent]
    if len(named) > MOST_CHECKED:
        return None
    missing = _absent(lines, named)
    if lines.ancestors:
        excluded = [item for item in missing if item in lines.excluded]
        taken_out = set(excluded) - set(_absent(given, excluded))
        missing = [item for item in missing if item not in taken_out]
    if not missing:
        return None
    hint = "Give items, not their labels." if labelled else "Check the spelling."
    return f"No basket holds {listing(map(repr, missing))}. {hint}"


def _absent(lines: Transactions, items: list[str]) -> list[str]:
    if not items:
        return []
    engine, dialect = lines.engine, lines.engine.dialect
    found = [f"count(CASE WHEN {lines.among('item', (i,))} THEN 1 END)" for i in items]
    (counts,) = engine.fetch(dialect.step("prepare/present", lines=lines.rows, found=found))
    return [item for item, count in zip(items, counts, strict=True) if not count]


def unused_labels(lattice: Lattice, labels: Relation | None) -> str | None:
    if labels is None or not lattice.size:
        return None
    if lattice.engine.fetch(
        lattice.engine.dialect.step("source/labelled", items=lattice.items, labels=labels)
    ):
        return None
    return "No frequent item has a label. The first column of --labels must be the item."
