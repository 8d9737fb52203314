"""What goes to stderr: notices, progress and errors."""

import shutil
import sys

from ..journal import Journal
from ..output.text import harmless


def say(text: str) -> None:
    clear_progress()
    print("\n".join(map(harmless, text.split("\n"))), file=sys.stderr)


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        line = harmless(text)[: shutil.get_terminal_size().columns - 2]
        print(f"\r\x1b[K\x1b[2m{line}…\x1b[0m", end="", file=sys.stderr, flush=True)


def clear_progress() -> None:
    if sys.stderr.isatty():
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def journal(quiet: bool) -> Journal:
    if quiet:
        return Journal(_ignore, _ignore, _ignore)
    return Journal(on_notice=say, on_remark=say, on_progress=show_progress)


def _ignore(text: str) -> None:
    pass
