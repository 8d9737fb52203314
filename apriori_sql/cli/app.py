"""The program as typer knows it."""

lazy from importlib.metadata import version

import typer

from .commands import COMMANDS
from .parameters import Sectioned, command

app = typer.Typer(
    help="Frequent itemsets and association rules, mined by SQL inside your database.",
    epilog="\b\nExample:\n  apriori-sql rules baskets.csv --min-support 1%",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for name, each in COMMANDS.items():
    register = app.command(
        name, cls=Sectioned, help=each.help, epilog=f"\b\nExamples:{each.examples}"
    )
    register(command(each.run, *each.groups))


def _version(asked: bool) -> None:
    if asked:
        print(f"apriori-sql {version('apriori-sql')}")
        raise typer.Exit


@app.callback()
def _root(
    version: bool = typer.Option(False, "--version", callback=_version, help="Show the version."),
) -> None:
    pass
