"""What `related`, `substitutes`, `compare` and `backtest` take."""

from fractions import Fraction
from typing import Any

from ..errors import InputError
from ..statements.measures import extras
from . import values
from .commands import OfSource
from .files import FileOptions
from .group import Anything, Option, Switch, Text, Texts, Whole, choice, option, several, switch
from .items import Exclusion, ItemOptions
from .mining import (
    Constraints,
    Execution,
    Expectation,
    Mining,
    RuleBudget,
    RuleOptions,
    Share,
    Thresholds,
)
from .reading import BasketOptions

type Level = Option[float | str | Fraction, Fraction]
type Sorting = Option[str, values.Sort | None]

_FILTER = "A condition on the columns."


def _in_order(value: Any) -> tuple[str, ...]:
    """Unlike items, these may repeat."""
    given = value if isinstance(value, list | tuple) else [value]
    return tuple(text for each in given for text in values.texts(each))


class Analysis(
    OfSource,
    BasketOptions,
    FileOptions,
    ItemOptions,
    Exclusion,
    Thresholds,
    Mining,
    Execution,
    Expectation,
):
    title = Constraints.title


class RelatedCommand(Analysis):
    top: Option[int, int] = option("N", values.whole, "Companions for each item.", 5)
    sort: Sorting = option(
        "COLUMN", values.Sort, "What makes a companion best. Default: confidence."
    )
    filter: Texts = several("SQL", "A condition on columns and measures.")
    measure: Texts = several(
        "NAME", f"An extra column, or all: {', '.join(extras('rules'))}.", values.names
    )
    min_confidence: Level = option(
        "SHARE", values.share, "Such as 0.1.", Fraction(0), title=Thresholds.title
    )
    min_customers: Whole = option(
        "N", values.whole, "Keep pairs whose baskets come from this many --customer values."
    )
    min_lift: Share = option(
        "X", values.lift, "Replaces the test that a pair is above chance.", title=Thresholds.title
    )

    def check(self) -> None:
        super().check()
        if self.min_customers and not self.customer:
            raise InputError("--min-customers needs --customer, the column that says who bought.")


class SubstitutesCommand(Analysis):
    top: Option[int, int] = option("N", values.whole, "Substitutes for each item.", 5)
    sort: Sorting = option(
        "COLUMN", values.Sort, "Default: similarity, weighed by how seldom they meet."
    )
    min_similarity: Level = option(
        "SHARE", values.share, "Of two items' companions.", Fraction(1, 4), title=Thresholds.title
    )
    filter: Texts = several("SQL", _FILTER)


class CompareCommand(Analysis):
    title = "Comparison"
    baseline: Texts = several(
        "VALUE",
        "The segment to compare with, a value for each --by. Default: all other baskets.",
        _in_order,
    )
    # It hides `Group.of`, which no one needs of a command.
    of: Option[str, str] = choice(  # type: ignore[assignment]
        "itemsets|rules", "Compare the support of itemsets, or the confidence of rules.", "itemsets"
    )
    significant: Level = option(
        "ALPHA", values.positive_share, "The level of the test; 1 keeps all.", Fraction(1, 20)
    )
    correction: Option[str, str] = choice("holm|bonferroni|bh|none", "For many tests.", "holm")
    non_redundant: Switch = switch("Drop a change that a subset's change explains.")
    min_length: Whole = option("N", values.whole, "Fewest items.", title=Constraints.title)
    max_length: Whole = option("N", values.whole, "Most items.", title=Constraints.title)
    containing: Texts = several("ITEM", "Require one of these items.")
    top: Whole = option("N", values.whole, "The best N of each segment.", title=Constraints.title)
    sort: Sorting = option(
        "COLUMN",
        values.Sort,
        "Default: the size of the difference, up or down.",
        title=Constraints.title,
    )
    filter: Texts = several("SQL", _FILTER)

    def check(self) -> None:
        super().check()
        if not self.by:
            raise InputError(
                "Give --by, the column that says which group a basket is in. "
                """For periods: --by "(day >= '2026-04-01') AS later"."""
            )
        if self.baseline and len(self.baseline) != len(self.by):
            raise InputError("Give one --baseline for each --by, in the same order.")


class BacktestCommand(Analysis, Constraints, RuleOptions, RuleBudget):
    """Mining has other defaults here: those that make good recommendations."""

    title = "Backtest"
    split: Text = option(
        "WHEN", str, "Test on baskets from this --time on. Default: the last fifth."
    )
    rules: Anything = option("R", values.as_given, "Test these saved rules, and mine none.")
    top: Option[int, int] = option("N", values.whole, "Items recommended for each basket.", 5)
    sort: Sorting = option(
        "COLUMN",
        values.Sort,
        "What makes a rule best. Default: confidence_low; confidence with --rules.",
    )
    filter: Texts = several("SQL", "Use only the rules that meet this condition.")
    fill: Text = choice("popular", "Fill short lists with best sellers.")
    max_basket_size: Option[int, int] = option(
        "N", values.whole, "Learn from no basket of more items.", 100
    )
    min_confidence: Level = option(
        "SHARE", values.share, "Such as 0.1.", Fraction(0), title=Thresholds.title
    )
    max_length: Whole = option(
        "N", values.whole, "Most items in a rule.", 2, title=Constraints.title
    )

    def check(self) -> None:
        super().check()
        if self.split and not self.time:
            raise InputError("--split needs --time, the column that says when a line happened.")
        if self.taxonomy is not None and not self.roll_up:
            raise InputError(
                "A hidden item's categories would give it away. "
                "Add --roll-up to test on categories, or leave out --taxonomy."
            )
        if self.rules is not None:
            groups = (Thresholds, Constraints, RuleOptions, RuleBudget, Mining)
            mining = (name for group in groups for name in group.options())
            self.refuse((*mining, "max_basket_size"), "is for mining, which --rules replaces")
