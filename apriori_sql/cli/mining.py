"""The commands `rules`, `itemsets` and `sql`."""

from collections.abc import Callable
from typing import Annotated, Any

import typer

from ..options import EXECUTION, FILES, MINING, RULES, SELECTION, SOURCE, Options, options_of
from .messages import say
from .parameters import Format, Into, Output, Quiet, Replace, SaveSql, Source, with_options

RULES_EXAMPLES = """\b
Examples:
  apriori-sql rules baskets.csv
  apriori-sql rules shop.duckdb --table lines --tid order_id --item product --min-support 1%
  apriori-sql rules postgresql://analyst@warehouse/sales --table retail.lines \\
      --tid order_id --item sku --min-count 200 --into analytics.bought_together --replace"""
ITEMSETS_EXAMPLES = """\b
Examples:
  apriori-sql itemsets baskets.csv --min-count 2 --trace
  apriori-sql itemsets baskets.csv --top 20 --min-length 2
  apriori-sql itemsets shop.duckdb --table lines --min-support 1% --kind closed -o sets.parquet"""
SQL_EXAMPLES = """\b
Examples:
  apriori-sql sql --table lines --min-support 1% --max-length 3 --counting join
  apriori-sql sql --dialect postgres --table retail.lines --tid order_id --item sku \\
      --min-support 1% --max-length 3 --single-statement"""


def register(app: typer.Typer) -> None:
    shared = (SOURCE, FILES, MINING, SELECTION, EXECUTION)
    app.command("rules", help="Mine association rules.", epilog=RULES_EXAMPLES)(
        with_options(options_of(*shared, RULES))(_mining_command("rules"))
    )
    app.command("itemsets", help="Mine frequent itemsets.", epilog=ITEMSETS_EXAMPLES)(
        with_options(options_of(*shared))(_mining_command("itemsets"))
    )
    # A script has no budgets.
    scripted = [o for o in options_of(SOURCE, MINING, SELECTION, RULES) if o.name != "max_rules"]
    scripted += (option for option in options_of(EXECUTION) if option.name == "counting")
    app.command("sql", epilog=SQL_EXAMPLES)(with_options(scripted)(_sql))


def _mining_command(kind: str) -> Callable[..., None]:
    def command(
        source: Source,
        *,
        format: Format = None,
        output: Output = None,
        into: Into = None,
        replace: Replace = False,
        save_sql: SaveSql = None,
        quiet: Quiet = False,
        **given: Any,
    ) -> None:
        options = Options().updated(given)

        from ..api import Result
        from .delivery import Delivery

        delivery = Delivery(format, output, into, replace, save_sql, quiet)
        with delivery.opened(source, options) as opened:
            result = Result(opened, options)
            rows = result.rules() if kind == "rules" else result.itemsets()
            if options.trace:
                say(result.trace)
            delivery.deliver(
                rows, options, f" from {result.baskets:,} basket{'s' * (result.baskets != 1)}"
            )

    return command


def _sql(
    *,
    dialect: Annotated[
        str, typer.Option(metavar="duckdb|postgres|spark", help="The engine to write for.")
    ] = "duckdb",
    itemsets: Annotated[
        bool, typer.Option("--itemsets", help="End with the itemsets, not the rules.")
    ] = False,
    single_statement: Annotated[
        bool, typer.Option("--single-statement", help="One SELECT, for a view or a dbt model.")
    ] = False,
    levels: Annotated[
        int,
        typer.Option(
            metavar="N", help="Levels to write with no --max-length. If too few, the script fails."
        ),
    ] = 16,
    into: Into = None,
    **given: Any,
) -> None:
    """Print the SQL for a run, without connecting to anything."""
    from ..api import sql

    script = sql(
        dialect,
        rules=not itemsets,
        single_statement=single_statement,
        levels=levels,
        into=into,
        **given,
    )
    print(script, end="")
