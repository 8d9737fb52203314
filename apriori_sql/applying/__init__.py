"""Applies saved rules to baskets: `recommend`, `evaluate` and `supporting_baskets`."""

from typing import TYPE_CHECKING, Any

from ..options import FILES, SOURCE, Options, options_of

if TYPE_CHECKING:
    from .opening import Applied

# The options that say how baskets are read, which all three take.
READING = (
    *(option.name for option in options_of(SOURCE, FILES)),
    *("by", "taxonomy", "roll_up", "labels", "memory_limit", "threads", "work_schema", "pull"),
)


def recommend(source: Any = None, *, rules: Any, basket: Any = None, **options: Any) -> "Applied":
    """The best `top` items for each basket of the source, or for the items given as `basket`.

    `rules` is a table of the source, a file, a data frame or `Rows`. Keywords mirror the
    command's options. Use the rows in a `with` block, or close them.
    """
    from .opening import applied
    from .recommending import basket_source, recommendations

    given = Options().updated(options).only(*READING, "top", "sort", "filter", "exclude")
    items = None if basket is None else Options().updated({"containing": basket}).containing
    return applied(
        basket_source(source, items),
        rules,
        given,
        lambda opened, saved: recommendations(opened, saved, given, items),
    )


def evaluate(source: Any, *, rules: Any, **options: Any) -> "Applied":
    """Every rule, recounted on the source's baskets, beside its original measures."""
    from .evaluating import evaluation
    from .opening import applied

    given = Options().updated(options).only(*READING, "top", "sort", "filter", "measure")
    return applied(source, rules, given, lambda opened, saved: evaluation(opened, saved, given))


def supporting_baskets(source: Any, *, rules: Any = None, **options: Any) -> "Applied":
    """The baskets that hold each of the `rules`, or the rule `antecedent` → `consequent`."""
    from .opening import applied
    from .supporting import support

    given = Options().updated(options).only(*READING, "filter", "antecedent", "consequent")
    return applied(source, rules, given, lambda opened, saved: support(opened, saved, given))
