"""The command `load`."""

from time import perf_counter
from typing import Annotated, Any

import typer

from ..options import FILES, SOURCE, Options, options_of
from . import messages
from .parameters import Quiet, Replace, with_options

EXAMPLES = """\b
Examples:
  apriori-sql load baskets.csv shop.duckdb --into lines
  apriori-sql load sales/*.csv postgresql://analyst@warehouse/sales --into retail.lines \\
      --tid order_id --item sku --replace"""


def register(app: typer.Typer) -> None:
    more = (o for o in options_of() if o.name in ("by", "value", "memory_limit", "threads"))
    app.command("load", epilog=EXAMPLES)(with_options([*options_of(SOURCE, FILES), *more])(_load))


def _load(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Data files or a glob, or - for stdin.")
    ],
    database: Annotated[
        str,
        typer.Argument(
            metavar="DATABASE", help="A DuckDB file, created if need be, or a postgresql:// URL."
        ),
    ],
    *,
    into: Annotated[str, typer.Option(metavar="TABLE", help="The table to create.")],
    replace: Replace = False,
    quiet: Quiet = False,
    **given: Any,
) -> None:
    """Store baskets of any layout as a (tid, item) table."""
    options, start = Options().updated(given), perf_counter()

    from ..loading import store

    source = files[0] if len(files) == 1 else files
    rows = store(source, database, into, replace, options, messages.journal(quiet))
    if not quiet:
        seconds = perf_counter() - start
        noun = "row" if rows == 1 else "rows"
        messages.say(f"{rows:,} {noun} in {seconds:.1f} s, written to the table {into}.")
