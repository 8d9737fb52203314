"""What `related`, `substitutes`, `compare` and `backtest` take."""

from fractions import Fraction
from typing import Any

from ..errors import InputError
from ..statements.measures import extras
from . import values
from .commands import OfSource
from .files import FileOptions
from .group import Option, Switch, Text, Texts, Whole, choice, option, several, switch
from .items import Exclusion, ItemOptions
from .mining import Constraints, Execution, Mining, Share, Thresholds
from .reading import BasketOptions

type Level = Option[float | str | Fraction, Fraction]

_FILTER = "A condition on the columns."


def _in_order(value: Any) -> tuple[str, ...]:
    """Unlike items, these may repeat."""
    given = value if isinstance(value, list | tuple) else [value]
    return tuple(text for each in given for text in values.texts(each))


class Analysis(
    OfSource, BasketOptions, FileOptions, ItemOptions, Exclusion, Thresholds, Mining, Execution
):
    title = Constraints.title


class RelatedCommand(Analysis):
    top: Option[int, int] = option("N", values.whole, "Companions for each item.", 5)
    sort: Text = option("COLUMN", str, "What makes a companion best. Default: confidence.")
    filter: Texts = several("SQL", "A condition on columns and measures.")
    measure: Texts = several(
        "NAME", f"An extra column, or all: {', '.join(extras('rules'))}.", values.names
    )
    min_confidence: Level = option(
        "SHARE", values.share, "Such as 0.1.", Fraction(0), title=Thresholds.title
    )
    min_lift: Share = option(
        "X", values.lift, "Replaces the test that a pair is above chance.", title=Thresholds.title
    )


class SubstitutesCommand(Analysis):
    top: Option[int, int] = option("N", values.whole, "Substitutes for each item.", 5)
    sort: Text = option("COLUMN", str, "What makes a substitute best. Default: similarity.")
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
    sort: Text = option(
        "COLUMN", str, "Default: the size of the difference, up or down.", title=Constraints.title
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
