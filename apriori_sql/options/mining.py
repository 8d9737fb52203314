"""The options that say what is mined, how, and which rows are wanted."""

from fractions import Fraction

from ..errors import InputError
from ..statements.measures import extras
from . import values
from .group import Group, Option, Switch, Text, Texts, Whole, choice, option, several, switch

type Share = Option[float | str | Fraction, Fraction | None]


class Thresholds(Group):
    title = "Thresholds"
    min_support: Share = option(
        "SHARE", values.support, "Such as 0.01, 1% or 3/7. Chosen from the data if not given."
    )
    min_count: Whole = option("N", values.whole, "Support as a number of baskets.")

    @property
    def has_support(self) -> bool:
        return self.min_support is not None or self.min_count is not None


class Constraints(Group):
    title = "Selection"
    min_length: Whole = option("N", values.whole, "Fewest items in an itemset or rule.")
    max_length: Whole = option("N", values.whole, "Most items in an itemset or rule.")
    containing: Texts = several("ITEM", "Require one of these items.")
    min_customers: Whole = option(
        "N", values.whole, "Keep results whose baskets come from this many --customer values."
    )
    kind: Option[str, str] = choice("all|closed|maximal|generators", "Which itemsets.", "all")

    def check(self) -> None:
        super().check()
        if self.min_length and self.max_length and self.min_length > self.max_length:
            raise InputError("--min-length is above --max-length, so nothing can match.")


class Ranking(Group):
    title = Constraints.title
    top: Whole = option(
        "N", values.whole, "Keep the best N. With no support given, the N most frequent."
    )
    sort: Option[str, values.Sort | None] = option(
        "COLUMN", values.Sort, "Order by this column, best first. Or COLUMN:asc, COLUMN:desc."
    )
    filter: Texts = several("SQL", "A condition on columns and measures.")
    measure: Texts = several(
        "NAME",
        f"An extra column, or all. For rules: {', '.join(extras('rules'))}. "
        f"For itemsets: {', '.join(extras('itemsets'))}.",
        values.names,
    )


class RuleOptions(Group):
    title = "Rules"
    min_confidence: Option[float | str | Fraction, Fraction] = option(
        "SHARE", values.share, "Such as 0.8.", Fraction(1, 2), title=Thresholds.title
    )
    min_lift: Share = option("X", values.lift, "Such as 1.5.", title=Thresholds.title)
    antecedent: Texts = several("ITEM", "The left holds one of these items.")
    consequent: Texts = several("ITEM", "The right holds one of these items.")
    max_antecedent: Whole = option("N", values.whole, "Most items on the left.")
    max_consequent: Whole = option("N", values.whole, "Most items on the right.")
    non_redundant: Switch = switch("Drop a rule if a smaller antecedent is as confident.")
    significant: Share = option(
        "ALPHA", values.positive_share, "Keep rules that pass a one-sided Fisher test."
    )
    correction: Option[str, str] = choice("holm|bonferroni|bh|none", "For many tests.", "holm")
    top_per_antecedent: Whole = option("N", values.whole, "Keep the best N of each.")

    def check(self) -> None:
        super().check()
        if "correction" in self.given() and not self.significant:
            raise InputError("--correction needs --significant, such as --significant 0.05.")


class Resources(Group):
    title = "Execution"
    memory_limit: Text = option("SIZE", values.size, "For the engine, such as 4GB.")
    threads: Whole = option("N", values.whole, "For the engine.")


class Execution(Resources):
    work_schema: Text = option(
        "NAME", values.name, "PostgreSQL, Spark: keep the work tables in this schema."
    )
    pull: Switch = switch("PostgreSQL: stream the baskets out and mine them locally.")


class Counting(Group):
    title = Execution.title
    counting: Option[str, str] = choice(
        "auto|join|bitmap|dense|sparse",
        "join is the plainest SQL; dense and sparse fix how bitmaps start. Same results.",
        "auto",
    )


class Mining(Counting):
    """How the levels are found."""

    trace: Switch = switch("Show each level: joined, pruned, counted, frequent.")
    max_itemsets: Whole = option(
        "N", values.whole, f"Refuse to mine more sets. Default: {values.MAX_ITEMSETS}."
    )


class RuleBudget(Group):
    title = Execution.title
    max_rules: Option[int, int] = option(
        "N", values.whole, "Refuse to make more rules.", 50_000_000
    )


class Expectation(Group):
    title = "Output"
    min_rows: Whole = option("N", values.whole, "Fail, and write nothing, if there are fewer rows.")


class ItemsetQuestion(Thresholds, Ranking, Constraints, Expectation):
    """Which itemsets are wanted."""


class Question(ItemsetQuestion, RuleOptions, RuleBudget):
    """Which itemsets are wanted, or which of their rules."""

    def changed(self, changes: ItemsetQuestion) -> Question:
        # A new support stands for both ways of giving one.
        cleared = Thresholds(min_support=None, min_count=None) if changes.has_support else Group()
        return Question.of(self, cleared, changes)
