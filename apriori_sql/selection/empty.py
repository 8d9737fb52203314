"""Why a result has no rows, or an option no effect, and what to try."""

from collections.abc import Sequence
from dataclasses import replace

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
    missing = absent(lines, named)
    if lines.ancestors:
        excluded = [item for item in missing if item in lines.excluded]
        taken_out = set(excluded) - set(absent(replace(given, naming=lines.naming), excluded))
        missing = [item for item in missing if item not in taken_out]
    return (
        f"No basket holds {listing(map(repr, missing))}. Check the spelling." if missing else None
    )


def absent(lines: Transactions, names: Sequence[str]) -> list[str]:
    """Those of the codes and labels that no line has."""
    if not names:
        return []
    engine, dialect, naming = lines.engine, lines.engine.dialect, lines.naming
    held = dialect.select(lines.rows, "DISTINCT item")
    held = dialect.select(held, naming.spelled(dialect, "item"), lines.among("item", tuple(names)))
    codes = {code for (code,) in engine.fetch(held)}
    meant = engine.fetch(naming.meanings(dialect, dialect.literals(names))) if naming.labels else []
    labels = {name for name, code in meant if code in codes}
    return [name for name in names if naming.code(name) not in codes and name not in labels]


def unused_labels(lattice: Lattice, labels: Relation | None) -> str | None:
    if labels is None or not lattice.size:
        return None
    dialect, lines = lattice.engine.dialect, lattice.census.lines
    items, code = lines.plain(lattice.items), lines.naming.spelled(dialect, "item")
    if lattice.engine.fetch(dialect.step("source/labelled", items=items, code=code, labels=labels)):
        return None
    return "No frequent item has a label. The first column of --labels must be the item."
