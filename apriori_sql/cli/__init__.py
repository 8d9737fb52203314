"""Options in, exit code out."""

import gc
import signal
import sys
lazy from importlib.metadata import version

import typer

from ..errors import AprioriError
from .commands import COMMANDS
from .messages import say_error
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


def main() -> None:
    # Imports make many objects and no garbage; collecting as they do is a tenth of a short run.
    gc.set_threshold(200_000)
    # A scheduler's stop should clean up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="apriori-sql")
    except AprioriError as error:
        say_error(str(error))
        sys.exit(error.exit_code)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        say_error(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
        sys.exit(1)
