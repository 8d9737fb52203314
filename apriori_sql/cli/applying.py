"""The commands `recommend`, `evaluate` and `baskets`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..applying import READING
from ..options import Options, options_of
from .parameters import Format, Into, Output, Quiet, Replace, SaveSql, Source, with_options

if TYPE_CHECKING:
    from ..rows import Rows
    from ..sources.source import Source as Opened
    from .delivery import Delivery

RECOMMEND_EXAMPLES = """\b
Examples:
  apriori-sql recommend --rules rules.csv --basket pasta --basket basil
  apriori-sql recommend shop.duckdb --table open_carts --rules rules --top 3 --into suggestions"""
EVALUATE_EXAMPLES = """\b
Examples:
  apriori-sql evaluate april.csv --rules march_rules.parquet
  apriori-sql evaluate shop.duckdb --table lines --where "region = 'North'" --rules rules \\
      --filter "lift < original_lift / 2" """
BASKETS_EXAMPLES = """\b
Examples:
  apriori-sql baskets baskets.csv --antecedent pasta --antecedent basil --consequent parmesan
  apriori-sql baskets shop.duckdb --table lines --rules rules --filter "lift > 10" """

_RULES = typer.Option(metavar="R", help="A table or file of rules, as `rules` writes them.")
RuleFilter = Annotated[
    str | None, typer.Option(metavar="SQL", help="Use only the rules that meet this condition.")
]


def register(app: typer.Typer) -> None:
    for name, command, examples, own in (
        ("recommend", _recommend, RECOMMEND_EXAMPLES, ()),
        ("evaluate", _evaluate, EVALUATE_EXAMPLES, ("filter", "sort")),
        ("baskets", _baskets, BASKETS_EXAMPLES, ()),
    ):
        options = (option for option in options_of() if option.name in (*READING, *own))
        app.command(name, epilog=examples)(with_options(options)(command))


def _recommend(
    source: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SOURCE]", help="The baskets, or the database that has the rules."),
    ] = None,
    *,
    rules: Annotated[str, _RULES],
    basket: Annotated[
        list[str] | None,
        typer.Option(metavar="ITEM", help="An item of the one basket to advise. Repeatable."),
    ] = None,
    top: Annotated[
        str | None, typer.Option(metavar="N", help="Items for each basket. Default: 5.")
    ] = None,
    sort: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="What makes a rule best. Default: confidence."),
    ] = None,
    filter: RuleFilter = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="ITEM", help="Never recommend it. Repeatable.")
    ] = None,
    format: Format = None,
    output: Output = None,
    into: Into = None,
    replace: Replace = False,
    save_sql: SaveSql = None,
    quiet: Quiet = False,
    **given: Any,
) -> None:
    """Recommend the best next items for each basket."""
    own = {"top": top, "sort": sort, "filter": filter, "exclude": exclude}
    options = Options().updated(given | own)

    from ..applying.recommending import basket_source, recommendations
    from .delivery import Delivery

    items = tuple(basket) if basket else None
    _run(
        Delivery(format, output, into, replace, save_sql, quiet),
        basket_source(source or None, items),
        rules,
        options,
        lambda opened: recommendations(opened, rules, options, items),
    )


def _evaluate(
    source: Source,
    *,
    rules: Annotated[str, _RULES],
    measure: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="An extra column, as for `rules`, or all. Repeatable."),
    ] = None,
    top: Annotated[str | None, typer.Option(metavar="N", help="Keep the best N.")] = None,
    format: Format = None,
    output: Output = None,
    into: Into = None,
    replace: Replace = False,
    save_sql: SaveSql = None,
    quiet: Quiet = False,
    **given: Any,
) -> None:
    """Recount saved rules on other baskets."""
    options = Options().updated(given | {"measure": measure, "top": top})

    from ..applying.evaluating import evaluation
    from .delivery import Delivery

    delivery = Delivery(format, output, into, replace, save_sql, quiet)
    _run(delivery, source, rules, options, lambda opened: evaluation(opened, rules, options))


def _baskets(
    source: Source,
    *,
    antecedent: Annotated[
        list[str] | None, typer.Option(metavar="ITEM", help="An item on the left. Repeatable.")
    ] = None,
    consequent: Annotated[
        list[str] | None, typer.Option(metavar="ITEM", help="An item on the right. Repeatable.")
    ] = None,
    rules: Annotated[str | None, _RULES] = None,
    filter: RuleFilter = None,
    format: Format = None,
    output: Output = None,
    into: Into = None,
    replace: Replace = False,
    save_sql: SaveSql = None,
    quiet: Quiet = False,
    **given: Any,
) -> None:
    """List the baskets that support a rule, or each of some saved rules."""
    own = {"antecedent": antecedent, "consequent": consequent, "filter": filter}
    options = Options().updated(given | own)

    from ..applying.supporting import support
    from .delivery import Delivery

    delivery = Delivery(format, output, into, replace, save_sql, quiet)
    _run(delivery, source, rules, options, lambda opened: support(opened, rules, options))


def _run(
    delivery: "Delivery",
    source: Any,
    rules: str | None,
    options: Options,
    apply: Callable[["Opened"], "Rows"],
) -> None:
    with delivery.opened(source, options, rules) as opened:
        rows = apply(opened)
        baskets = rows.settings["baskets"]
        delivery.deliver(rows, options, f" from {baskets} basket{'s' * (baskets != '1')}")
