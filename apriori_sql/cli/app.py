"""The program as typer knows it."""

from collections.abc import Container
lazy from importlib.metadata import version

import typer

from .commands import COMMANDS
from .parameters import Sectioned, command


def program(arguments: Container[str]) -> typer.Typer:
    app = typer.Typer(
        help="Frequent itemsets and association rules, mined by SQL inside your database.",
        epilog="\b\nExample:\n  apriori-sql rules baskets.csv --min-support 1%",
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name, each in COMMANDS.items():
        epilog = f"\b\nExamples:{each.examples}"
        # Parameters take time to build, and only the command that is named needs its own.
        groups = each.groups if name in arguments else ()
        app.command(name, cls=Sectioned, help=each.help, epilog=epilog)(command(each.run, *groups))
    return app


def _version(asked: bool) -> None:
    if asked:
        print(f"apriori-sql {version('apriori-sql')}")
        raise typer.Exit


def _root(
    version: bool = typer.Option(False, "--version", callback=_version, help="Show the version."),
) -> None:
    pass
