"""What each command, and its twin in Python, takes."""

from . import values
from .files import FileOptions
from .group import (
    Anything,
    Group,
    Option,
    Switch,
    Text,
    Texts,
    argument,
    option,
    several,
    switch,
)
from .items import Exclusion, ItemOptions, Valuation
from .mining import (
    Counting,
    Execution,
    ItemsetQuestion,
    Mining,
    Question,
    Ranking,
    Resources,
    RuleOptions,
    Thresholds,
)
from .reading import BasketOptions, Reading

_RULES = "A table or file of rules, as `rules` writes them."
_RULE_FILTER = "Use only the rules that meet this condition."


class OfSource(Group):
    source: Anything = argument(
        "SOURCE",
        "A DuckDB file, a postgresql:// or sc:// URL, data files, or - for stdin.",
        kw_only=False,
    )


class ItemsetsCommand(OfSource, Reading, Thresholds, ItemsetQuestion, Mining, Execution):
    pass


class RulesCommand(ItemsetsCommand, Question):
    pass


class SqlCommand(
    BasketOptions,
    ItemOptions,
    Exclusion,
    Valuation,
    Thresholds,
    ItemsetQuestion,
    RuleOptions,
    Counting,
):
    """A script cannot see the data, so it has no layouts and no budgets."""

    title = "Script"
    single_statement: Switch = switch("One SELECT, for a view or a dbt model.")
    levels: Option[int, int] = option(
        "N", values.whole, "Levels to write with no --max-length. If too few, the script fails.", 16
    )
    into: Text = option("TABLE", values.name, "End by creating this table.")
    dialect: Option[str, str] = argument(
        "duckdb|postgres|spark",
        "The engine to write for.",
        kw_only=False,
        parse=str,
        default="duckdb",
    )
    rules: Switch = switch(
        "What the script ends with. Default: the rules.", True, flags="--rules/--itemsets"
    )


class LoadCommand(BasketOptions, FileOptions, Valuation, Resources):
    title = "Output"
    source: Anything = argument("FILE", "Data files or a glob, or - for stdin.", kw_only=False)
    database: Anything = argument(
        "DATABASE", "A DuckDB file, created if need be, or a postgresql:// URL.", kw_only=False
    )
    into: Option[str, str] = argument(
        "TABLE", "The table to create.", kw_only=True, parse=values.name
    )
    replace: Switch = switch("Replace that table if it exists.")


class ProfileCommand(OfSource, BasketOptions, FileOptions, ItemOptions, Exclusion, Execution):
    def check(self) -> None:
        super().check()
        self.refuse(("by", "labels"), "does not apply to a profile")


class Applying(BasketOptions, FileOptions, ItemOptions, Execution):
    """How the baskets are read that saved rules are applied to."""

    title = "Saved rules"


class RecommendCommand(Applying):
    source: Anything = argument(
        "[SOURCE]", "The baskets, or the database that has the rules.", kw_only=False, default=None
    )
    rules: Anything = argument("R", _RULES, kw_only=True)
    basket: Texts = several("ITEM", "An item of the one basket to advise.", values.basket)
    top: Option[int, int] = option("N", values.whole, "Items for each basket.", 5)
    sort: Text = option("COLUMN", str, "What makes a rule best. Default: confidence.")
    filter: Texts = several("SQL", _RULE_FILTER)
    exclude: Texts = several("ITEM", "Never recommend it.")


class EvaluateCommand(Applying, OfSource, Exclusion, Ranking):
    rules: Anything = argument("R", _RULES, kw_only=True)


class BasketsCommand(Applying, OfSource):
    antecedent: Texts = several("ITEM", "An item on the left.")
    consequent: Texts = several("ITEM", "An item on the right.")
    rules: Anything = option("R", values.as_given, _RULES)
    filter: Texts = several("SQL", _RULE_FILTER)
