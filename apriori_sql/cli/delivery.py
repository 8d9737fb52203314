"""Runs a command, and sends its rows where the output options say."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from time import perf_counter
from typing import Any

lazy from rich.console import Console

from ..journal import NO_REPLAY, Journal
from ..options import Group
from ..options.output import Output, Record
from ..output.files import check_destination, draft, output_format, print_file, replacing
from ..output.text import counted
from ..rows import Rows
from ..run import Answer, Run
from . import messages
lazy from ..output.terminal import print_rows

SCREEN_ROWS = 20


@contextmanager
def opened(source: Any, options: Group, output: Output) -> Iterator[Run]:
    """A run, once sure that its rows will have somewhere to go."""
    if output.output:
        output_format(output.output)
    journal = messages.journal(output.quiet)
    journal.scripted = bool(output.save_sql) or str(output.output).lower().endswith(".html")
    run = Run.open(source, options, journal, writable=bool(output.into))
    with closing(run), run.working():
        for path in filter(None, (output.output, output.save_sql)):
            check_destination(path, run.input_files())
        if output.into:
            run.check_target(output.into, output.replace)
        try:
            yield run
        finally:
            messages.clear_progress()


def deliver[G: Group](
    source: Any, options: G, output: Output, command: Callable[[Run, G], Answer]
) -> None:
    start, places = perf_counter(), []
    with opened(source, options, output) as run:
        rows = Rows(run, lambda: command(run, options))
        run.journal.on_progress("Writing")
        if output.output:
            rows.save(output.output)
            places.append(str(output.output))
        if output.format or not (output.output or output.into):
            try:
                _print(rows, output.format, options.given())
                sys.stdout.flush()
            except BrokenPipeError:
                # The reader, such as `head`, has all it wants.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if output.into:
            rows.into(output.into, output.replace)
            places.append(f"the table {output.into}")
        if output.save_sql:
            save_script(output, rows.sql, run.journal)
        if not output.quiet:
            found = f"{counted(len(rows), rows.kind)} from {counted(rows.baskets, 'baskets')}"
            written = f", written to {' and '.join(places)}" if places else ""
            messages.say(f"{found} in {perf_counter() - start:.1f} s{written}.")


def save_script(output: Record, script: str, journal: Journal) -> None:
    if output.save_sql:
        with replacing(output.save_sql) as new:
            new.write_text(script, encoding="utf-8", newline="")
        if not journal.replays:
            journal.on_remark(NO_REPLAY)


def _print(rows: Rows, format: str | None, asked: dict[str, Any]) -> None:
    format = format or ("table" if sys.stdout.isatty() else "csv")
    if format == "table":
        best = rows.head(max(SCREEN_ROWS, asked.get("top", 0)))
        messages.clear_progress()
        print_rows(
            Console(),
            rows.columns,
            best,
            [asked.get("sort", ""), *asked.get("measure", ())],
            rows.figures,
        )
        if more := len(rows) - len(best):
            print(f"… and {more:,} more. See them all with --format csv or --output.")
        return
    with draft(f"rows.{format}") as path:
        rows.save(path)
        messages.clear_progress()
        print_file(path)
