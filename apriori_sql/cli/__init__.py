"""Options in, exit code out."""

import gc
import signal
import sys

# Loaded inside `main`, so that an early Ctrl-C is caught too.
lazy import typer

from ..errors import AprioriError, without_passwords
lazy from .app import program
lazy from .messages import say


def main() -> None:
    # Imports make many objects and no garbage; collecting as they do is a tenth of a short run.
    gc.set_threshold(200_000)
    # A scheduler's stop, or a closed terminal, should clean up as Ctrl-C does. nohup still holds.
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    try:
        sys.exit(program(sys.argv)(prog_name="apriori-sql", standalone_mode=False))
    except KeyboardInterrupt:
        sys.exit(130)
    except AprioriError as error:
        say(f"Error: {error}")
        sys.exit(error.exit_code)
    except OSError as error:
        say(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}.")
        sys.exit(1)
    except typer.TyperException as error:
        # Typer would repeat a misplaced address as it was typed.
        said = without_passwords(error.format_message())
        say(said if said.startswith("Usage:") else f"Error: {said} See --help.")
        sys.exit(2)
