"""Why a result has no rows, or an option no effect, and what to try."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_FLOOR, Context

from ..errors import BudgetError, listing
from ..mining.lattice import Lattice
from ..options import Question, flag
from ..sources.transactions import Transactions
from .rules import select_rules

# A longer list of items was not typed, and need not all occur.
MOST_CHECKED = 100
_NARROWING = [
    name
    for name in Question.options()
    if name not in ("measure", "sort", "top", "top_per_antecedent", "max_rules", "correction")
    and name not in ("min_support", "min_count", "min_rows")
]


def why_empty(lattice: Lattice, options: Question, rules: bool) -> str:
    engine, dialect, census = lattice.engine, lattice.engine.dialect, lattice.census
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
    if rules and (found := _best_confidences(lattice, options)):
        # Rounded down, so that the rule passes.
        enough = Context(2, ROUND_FLOOR).create_decimal(repr(found[-1]))
        return (
            f"No rule has a confidence of {float(options.min_confidence):.4g}: the best has "
            f"{found[0]:.4g}. --min-confidence {enough:f} gives some, and so may a lower support."
        )
    if rules and not (lattice.scope.required or _has_pairs(lattice)):
        return "No two items are frequent together, so there is no rule. Lower the support."
    return f"Nothing frequent passes {listing(narrowing)}. Loosen that, or lower the support."


def _has_pairs(lattice: Lattice) -> bool:
    pairs = lattice.engine.dialect.select(lattice.itemsets, "1", "size > 1", limit=1)
    return bool(lattice.engine.fetch(pairs))


def _best_confidences(lattice: Lattice, options: Question) -> list[float]:
    """Of the first few rules that fail only --min-confidence."""
    any_confidence = Question.of(options, Question(min_confidence=0))
    if not (options.max_antecedent or options.significant):
        # A longer consequent never raises the confidence.
        any_confidence = Question.of(any_confidence, Question(max_consequent=1))
    try:
        rules = select_rules(lattice, any_confidence).rows
    except BudgetError:
        return []
    best = lattice.engine.dialect.select(rules, "confidence", None, ["confidence DESC"], 10)
    return [confidence for (confidence,) in lattice.engine.fetch(best)]


def unknown_items(lines: Transactions, given: Transactions, options: Question) -> str | None:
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
    held = dialect.select(lines.codes or lines.rows, "DISTINCT item")
    named = naming.among(dialect, "item", tuple(names))
    held = dialect.select(held, naming.spelled(dialect, "item"), named)
    codes = {code for (code,) in engine.fetch(held)}
    meant = engine.fetch(naming.meanings(dialect, dialect.literals(names))) if naming.labels else []
    labels = {name for name, code in meant if code in codes}
    return [name for name in names if naming.code(name) not in codes and name not in labels]


def unused_labels(lattice: Lattice) -> str | None:
    labels = lattice.census.lines.naming.labels
    if labels is None or not lattice.size:
        return None
    dialect, lines = lattice.engine.dialect, lattice.census.lines
    items, code = lines.plain(lattice.items), lines.naming.spelled(dialect, "item")
    if lattice.engine.fetch(dialect.step("source/labelled", items=items, code=code, labels=labels)):
        return None
    return "No frequent item has a label. The first column of --labels must be the item."
