"""What each command, and its twin in Python, takes."""

from ..errors import InputError
from . import values
from .cache import Caching
from .files import FileOptions
from .group import (
    Anything,
    Configurable,
    Option,
    Switch,
    Text,
    Texts,
    argument,
    choice,
    option,
    several,
    switch,
)
from .items import Exclusion, ItemOptions, Valuation
from .mining import (
    Constraints,
    Counting,
    Execution,
    Expectation,
    ItemsetQuestion,
    Mining,
    Question,
    Ranking,
    Resources,
    RuleOptions,
    Thresholds,
)
from .reading import BasketOptions, Reading, Succession

MOST_LEVELS = 64
_RULES = "A table or file of rules, as `rules` writes them."
_RULE_FILTER = "Use only the rules that meet this condition."


class OfSource(Configurable):
    source: Anything = argument(
        "SOURCE",
        "A DuckDB file, a postgresql:// or sc:// URL, data files, or - for stdin.",
        kw_only=False,
    )


class ItemsetsCommand(OfSource, Reading, ItemsetQuestion, Mining, Caching, Execution):
    pass


class RulesCommand(ItemsetsCommand, Question):
    pass


class Outcome(RuleOptions):
    """For the commands that serve both kinds of result."""

    title = "Script"
    rules: Switch = switch(
        "What the run ends with. Default: the rules.", True, flags="--rules/--itemsets"
    )

    @property
    def result(self) -> str:
        return "rules" if self.rules else "itemsets"

    def check(self) -> None:
        super().check()
        if not self.rules:
            self.refuse(RuleOptions.options(), "is for rules, and this run ends with the itemsets")


class ExplainCommand(RulesCommand, Outcome):
    title = "Script"
    plans: Switch = switch("Add the engine's plan of each step, with its actual rows.")


class SqlCommand(
    Succession,
    ItemOptions,
    Exclusion,
    Valuation,
    Thresholds,
    Ranking,
    Constraints,
    Outcome,
    Counting,
    Configurable,
):
    """A script cannot see the data, so it has no layouts and no budgets."""

    title = "Script"
    single_statement: Switch = switch("One SELECT, for a view or a dbt model.")
    levels: Option[int, int] = option(
        "N", values.whole, "Levels to write with no --max-length. If too few, the script fails.", 16
    )
    into: Text = option("TABLE", values.name, "End by creating this table.")
    function: Text = option(
        "NAME",
        values.name,
        "Write NAME(min_support, min_confidence), a PostgreSQL function or DuckDB macro.",
    )
    dialect: Option[str, str] = argument(
        "duckdb|postgres|spark",
        "The engine to write for.",
        kw_only=False,
        parse=str,
        default="duckdb",
    )

    def check(self) -> None:
        super().check()
        if self.max_length:
            self.refuse(["levels"], "has no effect beside --max-length")
        if self.function:
            self.refuse(("min_support", "min_confidence"), "is a parameter of the function")
            self.refuse(("into", "single_statement"), "does not go with --function")
        elif not self.has_support:
            raise InputError("A script cannot choose a support. Give --min-support or --min-count.")
        if not 2 <= self.levels <= MOST_LEVELS:
            raise InputError(f"--levels {self.levels}: it must be from 2 to {MOST_LEVELS}.")
        if (self.max_length or 0) > MOST_LEVELS:
            raise InputError(
                f"A script has at most {MOST_LEVELS} levels. Lower --max-length, or leave it out."
            )


class LoadCommand(BasketOptions, FileOptions, Valuation, Resources, Configurable):
    title = "Output"
    source: Anything = argument("FILE", "Data files or a glob, or - for stdin.", kw_only=False)
    database: Anything = argument(
        "DATABASE", "A DuckDB file, created if need be, or a postgresql:// URL.", kw_only=False
    )
    into: Option[str, str] = argument(
        "TABLE", "The table to create.", kw_only=True, parse=values.name
    )
    replace: Switch = switch("Replace that table if it exists.")
    append: Switch = switch("Add to that table if it exists.")


class ProfileCommand(OfSource, BasketOptions, FileOptions, ItemOptions, Exclusion, Execution):
    pass


class Applying(BasketOptions, FileOptions, ItemOptions, Execution, Expectation, Configurable):
    """How the baskets are read that saved rules are applied to."""

    title = "Saved rules"


class RecommendCommand(Applying):
    source: Anything = argument(
        "[SOURCE]", "The baskets, or the database that has the rules.", kw_only=False, default=None
    )
    rules: Anything = argument("R", _RULES, kw_only=True)
    basket: Texts = several("ITEM", "An item of the one basket to advise.", values.basket)
    top: Option[int, int] = option("N", values.whole, "Items for each basket.", 5)
    sort: Option[str, values.Sort | None] = option(
        "COLUMN", values.Sort, "What makes a rule best. Default: confidence."
    )
    filter: Texts = several("SQL", _RULE_FILTER)
    exclude: Texts = several("ITEM", "Never recommend it.")
    fill: Text = choice("popular", "Fill short lists with best sellers.")
    next: Switch = switch("The rules are about the next basket, so an item may come again.")


class EvaluateCommand(Applying, Succession, OfSource, Exclusion, Ranking):
    rules: Anything = argument("R", _RULES, kw_only=True)


class BasketsCommand(Applying, OfSource, Exclusion):
    antecedent: Texts = several("ITEM", "An item on the left.")
    consequent: Texts = several("ITEM", "An item on the right.")
    rules: Anything = option("R", values.as_given, _RULES)
    filter: Texts = several("SQL", _RULE_FILTER)
