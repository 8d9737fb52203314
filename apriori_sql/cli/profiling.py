"""The command `profile`."""

import json
from typing import Annotated, Any

import typer

from ..errors import InputError
from ..options import Options, options_of
from ..profiling import ACCEPTED
from .parameters import Quiet, SaveSql, Source, with_options

EXAMPLES = """\b
Examples:
  apriori-sql profile baskets.csv
  apriori-sql profile shop.duckdb --table lines --tid order_id --item product --format json"""


def register(app: typer.Typer) -> None:
    options = (option for option in options_of() if option.name in ACCEPTED)
    app.command("profile", epilog=EXAMPLES)(with_options(options)(_profile))


def _profile(
    source: Source,
    *,
    format: Annotated[str, typer.Option(metavar="table|json", help="For stdout.")] = "table",
    save_sql: SaveSql = None,
    quiet: Quiet = False,
    **given: Any,
) -> None:
    """Describe the baskets, and advise on the support."""
    options = Options().updated(given)
    if format not in ("table", "json"):
        raise InputError(f"--format {format}: a profile is a table or json.")

    from rich.console import Console

    from ..profiling.display import show
    from ..profiling.survey import survey
    from .delivery import Delivery

    delivery = Delivery(format, None, None, False, save_sql, quiet)
    with delivery.opened(source, options) as opened:
        profile = survey(opened, options)
    if save_sql:
        delivery.save_script(save_sql, profile.sql, opened.engine.journal)
    if format == "json":
        print(json.dumps(profile.to_dict(), indent=2, default=str))
    else:
        show(Console(highlight=False), profile)
